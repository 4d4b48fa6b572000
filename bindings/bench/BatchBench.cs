using System;
using System.Diagnostics;
using System.Linq;
using System.Runtime.InteropServices;
using Ninecell;

/// <summary>Times batch calls from C# beside those of reference.cpp, in one process.</summary>
static class BatchBench
{
    const int Count = 1000000, Rounds = 5;
    const float Side = 10000, Radius = 10;

    enum Workload { Assign, Neighbors, Pairs, Around, Spheres, Nearest }

    [DllImport("reference")]
    static extern IntPtr reference_create(Vector2f[] points, Vector2f[] centers, int count);
    [DllImport("reference")]
    static extern void reference_run(IntPtr reference, Workload workload);
    [DllImport("reference")]
    static extern long reference_checksum(IntPtr reference, Workload workload);

    static readonly Vector2f[] Points = Scatter(1), Centers = Scatter(2);
    static readonly IntPtr Reference = reference_create(Points, Centers, Count);

    static Vector2f[] Scatter(int seed)
    {
        var random = new Random(seed);
        Func<float> next = () => (float)random.NextDouble() * Side;
        return Enumerable.Range(0, Count).Select(i => new Vector2f(next(), next())).ToArray();
    }

    static double Milliseconds(Action action)
    {
        var watch = Stopwatch.StartNew();
        action();
        return watch.Elapsed.TotalMilliseconds;
    }

    static double Median(double[] times) => times.OrderBy(time => time).ElementAt(times.Length / 2);

    static void Race(Workload workload, Action call, Func<long> checksum)
    {
        double[] ours = new double[Rounds], theirs = new double[Rounds];
        for (int round = 0; round < Rounds; ++round)
        {
            ours[round] = Milliseconds(call);
            theirs[round] = Milliseconds(() => reference_run(Reference, workload));
        }
        long sum = 0, expected = 0;
        double reading = Milliseconds(() => sum = checksum());
        double native = Milliseconds(() => expected = reference_checksum(Reference, workload));
        if (sum != expected) throw new Exception($"{workload}: the answers differ.");
        Console.WriteLine($"{workload,-10}{Median(ours),8:F1}{Median(theirs),8:F1}" +
                          $"{Median(ours) / Median(theirs),10:F2}{reading,10:F1}{native,8:F1}");
    }

    static long Checksum(IdRows rows)
    {
        long sum = 0;
        foreach (IdRow row in rows) foreach (int id in row) sum += row.Subject ^ id;
        return sum;
    }

    static long Checksum(HitRows rows)
    {
        long sum = 0;
        foreach (HitRow row in rows) foreach (Hit hit in row) sum += row.Subject ^ hit.Id;
        return sum;
    }

    static long Checksum(PairList pairs)
    {
        long sum = 0;
        foreach (Pair pair in pairs) sum += pair.A ^ pair.B;
        return sum;
    }

    static void Main()
    {
        Sphere[] spheres = Centers.Select(center => new Sphere(center, Radius)).ToArray();
        Console.WriteLine("                 the call, ms         reading it all, ms");
        Console.WriteLine("                C#     C++  C# / C++        C#     C++");
        var config = new Config { Radius = Radius };
        using (var index = new SpatialIndex<Vector2f>(Structure.Grid, config))
        using (var ids = new IdRows())
        using (var hits = new HitRows())
        using (var pairs = new PairList())
        {
            Race(Workload.Assign, () => index.Assign(Points), () => index.Count);
            Race(Workload.Neighbors, () => index.Neighbors(Radius, ids), () => Checksum(ids));
            Race(Workload.Pairs, () => index.Pairs(Radius, pairs), () => Checksum(pairs));
            Race(Workload.Around, () => index.QueryAround(Centers, Radius, ids),
                 () => Checksum(ids));
            Race(Workload.Spheres, () => index.Query(spheres, ids), () => Checksum(ids));
            Race(Workload.Nearest, () => index.Nearest(Centers, 4, hits), () => Checksum(hits));
        }
    }
}
