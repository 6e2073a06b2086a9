// The helpers that generated code calls. Each file has its own, so it needs no assembly of ours.
#include <algorithm>

#include "pinvoke/writer.hpp"

namespace isokern::pinvoke {
namespace {

constexpr const char* basics = R"(
  public static readonly bool IsWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);

  public static int Index(int index, int count) => index >= 0 && index < count ? index : throw new IndexOutOfRangeException();

  public static void Require(int length, long least, string name) {
    if (length < least) throw new ArgumentException($"It has {length} elements, and needs {least}.", name);
  }

  public static byte[]? Utf8(string? text) => Encode(text, Encoding.UTF8, 1);

  public static int TextLength(byte[]? bytes, int unit) => bytes == null ? 0 : bytes.Length / unit - 1;

  private static byte[]? Encode(string? text, Encoding encoding, int unit) {
    if (text == null) return null;
    var bytes = new byte[encoding.GetByteCount(text) + unit];
    encoding.GetBytes(text, 0, text.Length, bytes, 0);
    return bytes;
  }

  public static string? Decode(byte* text, Encoding encoding, int unit) {
    if (text == null) return null;
    int size = 0;
    while ((unit == 1 ? text[size] : unit == 2 ? *(ushort*)(text + size) : *(int*)(text + size)) != 0) size += unit;
    return encoding.GetString(text, size);
  })";

constexpr const char* wide_text = R"(
  public static int WideSize => IsWindows ? 2 : 4;
  public static Encoding WideEncoding => IsWindows ? Encoding.Unicode : Encoding.UTF32;
  public static byte[]? Wide(string? text) => Encode(text, WideEncoding, WideSize);)";

constexpr const char* strings = R"(
  // Pointers to UTF-8 copies, and a null one after them.
  public readonly struct Strings : IDisposable {
    public readonly byte** Pointer;

    public Strings(ReadOnlySpan<string?> texts) {
      int table = checked((texts.Length + 1) * sizeof(byte*)), size = table;
      string?[] copy = texts.ToArray();
      foreach (string? text in copy) size = checked(size + Encoding.UTF8.GetByteCount(text ?? "") + 1);
      Pointer = (byte**)Marshal.AllocHGlobal(size);
      new Span<byte>(Pointer, size).Clear();
      for (int i = 0, used = table; i < copy.Length; i++) {
        if (copy[i] == null) continue;
        Pointer[i] = (byte*)Pointer + used;
        used += Encoding.UTF8.GetBytes(copy[i].AsSpan(), new Span<byte>(Pointer[i], size - used)) + 1;
      }
    }

    public void Dispose() => Marshal.FreeHGlobal((IntPtr)Pointer);
  })";

constexpr const char* packed = R"(
  // An array whose elements may be smaller in this system's C than in C#. If they are, C gets a copy.
  public readonly struct Packed : IDisposable {
    public enum Kind { Struct, Signed, Unsigned }

    public readonly byte* Pointer;
    private readonly byte* original;
    private readonly int count, stride, size;
    private readonly Kind kind;
    private readonly bool copiesBack;

    public Packed(void* elements, int count, int stride, int size, Kind kind, bool copiesBack) {
      Pointer = original = (byte*)elements;
      (this.count, this.stride, this.size, this.kind, this.copiesBack) = (count, stride, size, kind, copiesBack);
      if (size == stride || count == 0) return;
      for (long i = 0; i < count && kind != Kind.Struct; i++) {
        byte* number = original + i * stride;
        for (int b = size; b < stride; b++) {
          if (number[b] != Extension(number)) throw new OverflowException($"Element {i} does not fit in {size} bytes.");
        }
      }
      Pointer = (byte*)Marshal.AllocHGlobal((IntPtr)((long)count * size));
      for (long i = 0; i < count; i++) Buffer.MemoryCopy(original + i * stride, Pointer + i * size, size, size);
    }

    private byte Extension(byte* number) => kind == Kind.Signed && number[size - 1] >= 0x80 ? (byte)0xff : (byte)0;

    public void Dispose() {
      if (Pointer == original) return;
      for (long i = 0; i < count && copiesBack; i++) {
        byte* element = original + i * stride;
        Buffer.MemoryCopy(Pointer + i * size, element, size, size);
        new Span<byte>(element + size, stride - size).Fill(Extension(element));
      }
      Marshal.FreeHGlobal((IntPtr)Pointer);
    }
  })";

constexpr const char* callbacks = R"(
  private static readonly ConditionalWeakTable<Delegate, Delegate> Thunks = new ConditionalWeakTable<Delegate, Delegate>();

  public static IntPtr Thunk(Delegate callback, Delegate thunk) => Marshal.GetFunctionPointerForDelegate(Thunks.GetValue(callback, _ => thunk));

  // Keeps a delegate alive during a call. An exception cannot pass through C, so the first waits until it returns.
  public readonly struct Callbacks : IDisposable {
    [ThreadStatic] private static int depth;
    [ThreadStatic] private static ExceptionDispatchInfo? deferred;
    private readonly Delegate? callback;
    private readonly ExceptionDispatchInfo? outer;

    public Callbacks(Delegate? callback) {
      (this.callback, outer, deferred) = (callback, deferred, null);
      depth++;
    }

    public static bool Defer(Exception error) {
      if (depth != 0) deferred ??= ExceptionDispatchInfo.Capture(error);
      return depth != 0;
    }

    public void Dispose() {
      GC.KeepAlive(callback);
      depth--;
      ExceptionDispatchInfo? own = deferred;
      deferred = outer;
      own?.Throw();
    }
  })";

}  // namespace

void Writer::write_support() {
  const auto is_used = [&](const char* helper) { return code_.text().find(helper) != std::string::npos; };
  const auto is_wide = [](const Record& record) {
    return record.holds_a_number && record.name == "WideChar";
  };
  const bool has_wide_text = std::ranges::any_of(header_.records, is_wide);
  code_.line("\npublic static string? StringAt(byte* text) => Marshalling.Decode(text, Encoding.UTF8, 1);");
  if (has_wide_text) {
    code_.line("public static string? StringAt(WideChar* text) => ",
               "Marshalling.Decode((byte*)text, Marshalling.WideEncoding, Marshalling.WideSize);");
  }
  code_.line("\ninternal static class Marshalling {", basics);
  if (has_wide_text) code_.line(wide_text);
  if (is_used("Marshalling.Strings")) code_.line(strings);
  if (is_used("Marshalling.Packed")) code_.line(packed);
  if (is_used("Marshalling.Thunk")) code_.line(callbacks);
  code_.line('}');
}

}  // namespace isokern::pinvoke
