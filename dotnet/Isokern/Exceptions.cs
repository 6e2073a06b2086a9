using System.Reflection;
using Isokern.Import;
using Isokern.Reflection;

namespace Isokern;

/// <summary>A kernel or a driver failed, in a way for which .NET has no exception of its own.</summary>
public class IsokernException(string message) : Exception(message);

/// <summary>The device is absent, or was rejected. The message says why.</summary>
public sealed class DeviceNotFoundException(string message) : IsokernException(message);

/// <summary>A kernel uses something that cannot run on a device.</summary>
public sealed class UnsupportedCodeException : NotSupportedException
{
    internal UnsupportedCodeException(Refusal refusal, MethodBase method, SourceLine? line) : base(Describe(refusal, method, line)) =>
        (Construct, Method, File, Line) = (refusal.Message, method, line?.File, line?.Line);

    public string Construct { get; }
    public MethodBase Method { get; }
    /// <summary>Null unless the method's assembly has portable symbols.</summary>
    public string? File { get; }
    public int? Line { get; }

    private static string Describe(Refusal refusal, MethodBase method, SourceLine? line)
    {
        string place = line is null ? "" : $"{line.File}:{line.Line}: ";
        string call = refusal.Within is null || refusal.Within == method ? "" : $" calls {Names.Of(refusal.Within)}, and so";
        return $"{place}{Names.Of(method)}{call} uses {refusal.Message}; a kernel cannot{(refusal.Advice.Length == 0 ? "" : ": ")}{refusal.Advice}";
    }
}
