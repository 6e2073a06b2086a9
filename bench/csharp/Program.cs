// Times C# kernels against the same kernels in C++.
using Isokern;
using Isokern.Bench;

string[] devices = [], starts = [""], names = [.. Workloads.All.Select(entry => entry.Name), "launch"];
bool isQuick = false;
for (int i = 0; i < args.Length; i++)
{
    switch (args[i..])
    {
        case ["--quick", ..]: isQuick = true; break;
        case ["-d" or "--device", _, ..]: devices = args[++i].Split(','); break;
        case ["-w" or "--workload", var list, ..] when list.Split(',').All(start => names.Any(name => name.StartsWith(start))): starts = args[++i].Split(','); break;
        default:
            Console.Error.WriteLine($"usage: [--quick] [--device NAME,...] [--workload NAME,...], from: {string.Join(", ", names)}");
            return 2;
    }
}
bool IsChosen(string name) => starts.Any(name.StartsWith);

Device[] chosen;
try
{
    chosen = [.. devices.Length != 0 ? devices.Select(Device.Find) : Device.All.Where(device => device.IsUsable && (device.IsGpu || device.Name == "cpu"))];
}
catch (IsokernException error)
{
    Console.Error.WriteLine(error.Message);
    return 1;
}

foreach (Device device in chosen)
{
    using IDisposable scope = device.Use();
    Console.WriteLine($"\nC# on {device}\n{"",-24}{"C++",12}{"checks off",12}{"checks on",12}   (ratios to C++; the targets are 0.95 and 0.87)");
    int side = isQuick ? 256 : device.IsGpu ? 8192 : 4096;
    foreach ((string name, Func<int, Workload> make) in Workloads.All.Where(entry => IsChosen(entry.Name)))
    {
        using Workload workload = make(side);
        workload.Compare(name, isQuick);
    }
    if (IsChosen("launch")) Launches.Compare(isQuick);
}
return 0;
