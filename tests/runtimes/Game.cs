// Prints how much game time each way of waiting took. See test_runtimes.py.
using System;
using System.Diagnostics;
using System.Threading;
using System.Threading.Tasks;

static class Game
{
    static void Timed(string name, Action wait)
    {
        var watch = Stopwatch.StartNew();
        wait();
        Console.WriteLine("{0} {1}", name, watch.Elapsed.TotalSeconds);
    }

    static void Main()
    {
        var span = TimeSpan.FromSeconds(double.Parse(Environment.GetEnvironmentVariable("SPAN")));
        var gate = new object();
        Timed("start", () => Task.Delay(1).Wait());
        Timed("Sleep", () => Thread.Sleep(span));
        Timed("WaitOne", () => new ManualResetEvent(false).WaitOne(span));
        Timed("Monitor", () => { lock (gate) Monitor.Wait(gate, span); });
        Timed("Delay", () => Task.Delay(span).Wait());
    }
}
