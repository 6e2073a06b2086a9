using System.Runtime.InteropServices;
using Isokern.Reflection;

namespace Isokern.Import;

/// <summary>The IR's builder, over <see cref="Number"/>. It acts on this thread's module in progress.</summary>
internal static unsafe class Build
{
    /// <summary>Runs the steps inside a new module.</summary>
    public static IrModuleHandle Module(Action steps)
    {
        Native.Raw.ik_build_begin_module().Check();
        try
        {
            steps();
        }
        catch
        {
            Native.Raw.ik_build_abandon_module();
            throw;
        }
        ik_module module;
        Native.Raw.ik_build_end_module(&module).Check();
        return new IrModuleHandle(module);
    }

    public static void BeginKernel(string name, FloatMode mode, int rank)
    {
        Native.ik_build_begin_kernel(name, (ik_float_mode)mode).Check();
        if (rank != 0) Native.Raw.ik_build_grid_rank((uint)rank).Check();
    }

    public static void BeginFunction(string name, ik_type[] results)
    {
        fixed (byte* text = Utf8.Of(name))
        fixed (ik_type* types = results)
            Native.Raw.ik_build_begin_function(text, types, (nuint)results.Length).Check();
    }

    public static void EndFunction() => Native.Raw.ik_build_end_function(null, 0).Check();

    public static void Note(params string[] fields)
    {
        IntPtr[] texts = [.. fields.Select(Marshal.StringToCoTaskMemUTF8)];
        ik_status status;
        fixed (IntPtr* first = texts) status = Native.Raw.ik_build_note((byte**)first, (nuint)texts.Length);
        Array.ForEach(texts, Marshal.FreeCoTaskMem);
        status.Check();
    }

    public static void At(SourceLine line)
    {
        // Without its folders, so that a saved module is the same on every machine.
        fixed (byte* file = Utf8.Of(line.File[(line.File.LastIndexOfAny(['/', '\\']) + 1)..]))
        {
            var position = new ik_position { file = file, line = (uint)line.Line };
            Native.Raw.ik_build_position(&position);
        }
    }

    public static Number Parameter(ik_type type, Layout? pointee = null)
    {
        var parameter = new ik_parameter
        {
            type = type,
            element = type == IK_PTR_GLOBAL ? pointee!.ElementType : IK_VOID,
            size = (uint)(pointee?.Size ?? 0),
            alignment = (uint)(pointee?.Alignment ?? 0),
        };
        ulong result;
        Native.Raw.ik_build_parameter(&parameter, &result).Check();
        return new Number(type, result);
    }

    public static Number Operation(string name, ik_type type, Number[] operands, params long[] immediates)
    {
        ulong result = 0;
        fixed (byte* text = Utf8.Of(name))
        fixed (ulong* handles = Array.ConvertAll(operands, HandleOf))
        fixed (long* held = immediates)
            Native.Raw.ik_build_operation(text, type, handles, (nuint)operands.Length, (ulong*)held, (nuint)immediates.Length, &result).Check();
        return new Number(type, result);
    }

    public static Number Data(byte[] bytes)
    {
        ulong result;
        fixed (byte* first = bytes.Length == 0 ? [0] : bytes)
            Native.Raw.ik_build_constant_data(first, (nuint)Math.Max(bytes.Length, 1), 16, &result).Check();
        return new Number(IK_PTR_CONSTANT, result);
    }

    public static Number ModuleVariable(string name, Layout element, long length, bool isConstant)
    {
        ulong result;
        fixed (byte* text = Utf8.Of(name))
        {
            var variable = new ik_module_variable
            {
                name = text,
                element = element.ElementType,
                element_size = (uint)element.Size,
                alignment = (uint)element.Alignment,
                is_constant = isConstant ? 1 : 0,
                length = (ulong)length,
            };
            Native.Raw.ik_build_module_variable(&variable, &result).Check();
        }
        return new Number(IK_PTR_GLOBAL, result);
    }

    public static ulong Variable(Number initial)
    {
        ulong variable;
        Native.Raw.ik_build_variable(HandleOf(initial), &variable).Check();
        return variable;
    }

    public static Number Read(ulong variable, ik_type type)
    {
        ulong result;
        Native.Raw.ik_build_read(variable, &result).Check();
        return new Number(type, result);
    }

    public static void Write(ulong variable, Number value) => Native.Raw.ik_build_write(variable, HandleOf(value)).Check();

    public static ulong NewBlock()
    {
        ulong block;
        Native.Raw.ik_build_basic_block(&block).Check();
        return block;
    }

    public static void Enter(ulong block) => Native.Raw.ik_build_enter(block).Check();

    public static void Goto(ulong block) => Native.Raw.ik_build_goto(block).Check();

    public static void Branch(Number condition, ulong ifTrue, ulong ifFalse) => Native.Raw.ik_build_branch(HandleOf(condition), ifTrue, ifFalse).Check();

    public static void Return(Number[] results)
    {
        fixed (ulong* handles = Array.ConvertAll(results, HandleOf)) Native.Raw.ik_build_return(handles, (nuint)results.Length).Check();
    }

    public static void If(Number condition, Action body)
    {
        ulong label;
        Native.Raw.ik_build_if(HandleOf(condition), &label).Check();
        body();
        Native.Raw.ik_build_end(label).Check();
    }

    /// <summary>A loop of the kernel's, whose body gets each i64 below the count.</summary>
    public static void Repeat(Number count, Action<Number> body)
    {
        ulong counter = Variable(Number.Of(IK_I64, 0)), label;
        Native.Raw.ik_build_loop(&label).Check();
        ulong loop = label;
        Number index = Read(counter, IK_I64);
        If(Scalars.Apply("le", count, index), () => Native.Raw.ik_build_break(loop).Check());
        body(index);
        Write(counter, Scalars.Apply("add", index, Number.Of(IK_I64, 1)));
        Native.Raw.ik_build_end(loop).Check();
    }

    /// <summary>Ends the work item and fails its launch. The pattern has a conversion for each number.</summary>
    public static void Fault(ik_status status, string pattern, params Number[] numbers)
    {
        fixed (byte* text = Utf8.Of(pattern))
        fixed (ik_print_argument* arguments = Array.ConvertAll(numbers, n => new ik_print_argument { type = n.Type, number = HandleOf(n) }))
            Native.Raw.ik_build_fault(status, text, arguments, (nuint)numbers.Length).Check();
    }

    public static void FaultIf(Number condition, ik_status status, string pattern, params Number[] numbers)
    {
        if (condition is not { IsConstant: true, Bits: 0 }) If(condition, () => Fault(status, pattern, numbers));
    }

    /// <summary>Keeps a user's text from being read as a pattern.</summary>
    public static string Quoted(string text) => text.Replace("%", "%%").Replace("\0", "\\0");

    private static ulong HandleOf(Number number) =>
        number.IsConstant ? Operation("constant", number.Type, [], number.Bits & (-1L >>> (64 - 8 * number.Type.Size()))).Handle : number.Handle;
}
