using System;
using System.Diagnostics;
using System.Text.RegularExpressions;

/// <summary>
/// A keiro-server of a test's own, which keeps its HTTP address and its data folder through
/// restarts. $PROGRAM is its path.
/// </summary>
internal sealed class Server : IDisposable
{
    private readonly string flags;
    private Process process;

    public Server(string flags = "")
    {
        this.flags = $"--listen 127.0.0.1:0 --data-dir {Guid.NewGuid()} --log-level error {flags}";
        Start();
    }

    public string Address { get; private set; } = "127.0.0.1:0";

    public void Start()
    {
        var start = new ProcessStartInfo(Environment.GetEnvironmentVariable("PROGRAM"))
        {
            Arguments = $"--http {Address} {flags}",
            UseShellExecute = false,
            RedirectStandardOutput = true,
        };
        start.EnvironmentVariables.Clear();
        process = Process.Start(start);
        Address = Regex.Match(process.StandardOutput.ReadLine(), @"(?<=http=)\S+").Value;
    }

    public void Kill()
    {
        if (!process.HasExited) process.Kill();
        process.WaitForExit();
    }

    public void Restart()
    {
        Kill();
        Start();
    }

    public void Dispose() => Kill();
}
