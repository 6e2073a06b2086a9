using System.Reflection.Emit;
using Isokern.Import;
using Isokern.Reflection;

namespace Isokern.Launching;

/// <summary>Fills the list from a delegate's target and a tuple. False if the kernel was made for other kinds of object.</summary>
internal delegate bool ArgumentReader<TArguments>(object? target, ref TArguments arguments, ArgumentList list);

/// <summary>Emits a reader, because reflection would box each number at each launch.</summary>
internal static class ArgumentReader
{
    public static ArgumentReader<TArguments> For<TArguments>(LiveValues values)
    {
        Type[] parameters = [typeof(Assumption[]), typeof(object), typeof(TArguments).MakeByRefType(), typeof(ArgumentList)];
        var method = new DynamicMethod("ReadArguments", typeof(bool), parameters, typeof(ArgumentReader).Module, skipVisibility: true);
        ILGenerator code = method.GetILGenerator();
        Label differs = code.DefineLabel();
        // An object's comes before those of its fields.
        for (int i = 0; i < values.Assumptions.Count; i++)
        {
            code.Emit(OpCodes.Ldarg_0);
            code.Emit(OpCodes.Ldc_I4, i);
            code.Emit(OpCodes.Ldelem_Ref);
            Load(code, values.Assumptions[i].Path, asAddress: false);
            code.Emit(OpCodes.Call, typeof(Assumption).GetMethod(nameof(Assumption.HoldsFor))!);
            code.Emit(OpCodes.Brfalse, differs);
        }
        foreach (Input input in values.Inputs) Add(code, input);
        code.Emit(OpCodes.Ldc_I4_1);
        code.Emit(OpCodes.Ret);
        code.MarkLabel(differs);
        code.Emit(OpCodes.Ldc_I4_0);
        code.Emit(OpCodes.Ret);
        return (ArgumentReader<TArguments>)method.CreateDelegate(typeof(ArgumentReader<TArguments>), values.Assumptions.ToArray());
    }

    private static void Add(ILGenerator code, Input input)
    {
        bool isData = input.Kind.IsValueType;
        code.Emit(OpCodes.Ldarg_3);
        Load(code, input.Path, asAddress: isData);
        if (!isData) code.Emit(OpCodes.Castclass, input.Kind);
        (string adder, int[] numbers) = isData ? (nameof(ArgumentList.AddBytes), new[] { Layout.Of(input.Kind).Size })
            : input.Kind == typeof(Array) ? (nameof(ArgumentList.AddHostArray), [input.ElementSize, input.Rank])
            : (nameof(ArgumentList.AddDeviceArray), [input.Rank]);
        foreach (int number in numbers) code.Emit(OpCodes.Ldc_I4, number);
        code.Emit(OpCodes.Call, typeof(ArgumentList).GetMethod(adder)!);
    }

    private static void Load(ILGenerator code, HostPath path, bool asAddress)
    {
        if (path.Parent is null)
        {
            if (path.Field is null) code.Emit(path == HostValues.Target ? OpCodes.Ldarg_1 : OpCodes.Ldarg_2);
            else code.Emit(asAddress ? OpCodes.Ldsflda : OpCodes.Ldsfld, path.Field);
            return;
        }
        Load(code, path.Parent, asAddress: path.Parent.Type.IsValueType);
        if (!path.Parent.Type.IsValueType) code.Emit(OpCodes.Castclass, path.Field?.DeclaringType ?? typeof(Delegate));
        if (path.Field is null) code.Emit(OpCodes.Callvirt, typeof(Delegate).GetProperty(nameof(Delegate.Target))!.GetMethod!);
        else code.Emit(asAddress ? OpCodes.Ldflda : OpCodes.Ldfld, path.Field);
    }
}
