using System.Buffers.Binary;
using System.Reflection;
using System.Reflection.Emit;

namespace Isokern.Reflection;

/// <summary>
/// One IL instruction, with its variants folded into one name: "ldarg.0" and "ldarg.s" are both "ldarg", and
/// "conv.ovf.u1.un" is "conv" with a type and two flags.
/// </summary>
internal sealed class Instruction
{
    private static readonly Dictionary<short, OpCode> s_opCodes = typeof(OpCodes)
        .GetFields(BindingFlags.Public | BindingFlags.Static).Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value);

    private static readonly Dictionary<string, Type> s_suffixTypes = new()
    {
        ["i1"] = typeof(sbyte),
        ["u1"] = typeof(byte),
        ["i2"] = typeof(short),
        ["u2"] = typeof(ushort),
        ["i4"] = typeof(int),
        ["u4"] = typeof(uint),
        ["i8"] = typeof(long),
        ["u8"] = typeof(ulong),
        ["i"] = typeof(long),
        ["u"] = typeof(ulong),
        ["r4"] = typeof(float),
        ["r8"] = typeof(double),
        ["ref"] = typeof(object),
    };

    /// <summary>Decodes the instruction at the offset, as partition III of ECMA-335 lays it out.</summary>
    public Instruction(Span<byte> code, int offset)
    {
        OpCode opCode = s_opCodes[code[offset] == 0xFE ? BinaryPrimitives.ReadInt16BigEndian(code[offset..]) : code[offset]];
        Span<byte> rest = code[(offset + opCode.Size)..];
        (Operand, int size) = opCode.OperandType switch
        {
            OperandType.InlineNone => (0L, 0),
            OperandType.ShortInlineVar => (rest[0], 1),
            OperandType.ShortInlineI or OperandType.ShortInlineBrTarget => ((sbyte)rest[0], 1),
            OperandType.InlineVar => (BinaryPrimitives.ReadUInt16LittleEndian(rest), 2),
            OperandType.InlineI8 or OperandType.InlineR => (BinaryPrimitives.ReadInt64LittleEndian(rest), 8),
            _ => (BinaryPrimitives.ReadInt32LittleEndian(rest), 4),
        };
        Offset = offset;
        End = offset + opCode.Size + size;
        FallsThrough = opCode.FlowControl is not (FlowControl.Branch or FlowControl.Return or FlowControl.Throw);
        if (opCode.OperandType == OperandType.InlineSwitch)
        {
            Targets = new int[Operand];
            End += 4 * Targets.Length;
            for (int i = 0; i < Targets.Length; i++) Targets[i] = End + BinaryPrimitives.ReadInt32LittleEndian(rest[(4 + 4 * i)..]);
        }
        else if (opCode.OperandType is OperandType.InlineBrTarget or OperandType.ShortInlineBrTarget)
        {
            Targets = [End + (int)Operand];
        }

        string[] parts = opCode.Name!.Split('.');
        Name = opCode == OpCodes.Unbox_Any ? opCode.Name : parts[0];
        IsUnsigned = parts.Contains("un");
        IsChecked = parts.Contains("ovf");
        foreach (string part in parts.Skip(1))
        {
            if (s_suffixTypes.TryGetValue(part, out Type? type)) Type = type;
            else if (part == "m1") Operand = -1;
            else if (part is [>= '0' and <= '8']) Operand = part[0] - '0';
        }
    }

    public string Name { get; }
    public int Offset { get; }
    public int End { get; }
    /// <summary>An index, a token, or the bits of a constant.</summary>
    public long Operand { get; }
    public int Token => (int)Operand;
    public int[] Targets { get; } = [];
    /// <summary>The type that the name's suffix gives, if it has one.</summary>
    public Type? Type { get; }
    public bool IsUnsigned { get; }
    public bool IsChecked { get; }
    public bool FallsThrough { get; }
}
