using System;
using System.Collections.Generic;
using System.Linq;
using Ninecell;

static class SafetyTests
{
    static readonly Vector2f[] Line =
        Enumerable.Range(0, 100).Select(x => new Vector2f(x, 0)).ToArray();

    public static void ErrorsNameTheirCauseAndChangeNothing()
    {
        using (var index = new SpatialIndex<Vector2f>())
        {
            index.Assign(Line);
            var error = Check.Throws<NinecellException>(
                () => index.Assign(new[] { Line[0], new Vector2f(float.NaN, 1) }));
            Check.That(error.Code == ErrorCode.InvalidArgument && error.Row == 1);
            Check.That(error.Message.StartsWith("row 1: ") && error.Message.Contains("NaN"));
            error = Check.Throws<NinecellException>(() => index.Remove(100));
            Check.That(error.Code == ErrorCode.UnknownId && error.Row == null);
            Check.Throws<NinecellException>(() => index.Insert(-1, Line[0]));
            Check.Throws<ArgumentException>(() => index.Assign(Line, ids: new[] { 1 }));
            Check.Throws<ArgumentNullException>(() => index.Assign((Vector2f[])null));
            Check.Throws<ArgumentOutOfRangeException>(() => new Slice<Vector2f>(Line, 101));
            Check.That(index.Count == 100);
        }
        Check.Throws<NotSupportedException>(() => new SpatialIndex<Pair>());
        Check.Throws<ArgumentOutOfRangeException>(
            () => new SpatialIndex<Vector2f>(config: new Config { CellSize = 0 }));
    }

    public static void FreedMemoryIsNeverRead()
    {
        var index = new SpatialIndex<Vector2f>();
        var lists = new IdRows();
        index.Assign(Line);
        index.Neighbors(1, lists);
        IdRow row = lists[0];
        Check.Throws<ArgumentOutOfRangeException>(() => row[row.Count].ToString());
        Check.Throws<NinecellException>(() => index.Neighbors(-1, lists));
        Check.That(lists.Count == 0);
        Check.Throws<InvalidOperationException>(() => row[0].ToString());

        index.Workers = new WorkerPool();
        index.Workers.Dispose();
        Check.Throws<ObjectDisposedException>(() => index.CountPairs(1));
        index.Workers = null;
        lists.Dispose();
        Check.Throws<ObjectDisposedException>(() => index.Neighbors(1, lists));
        index.Dispose();
        index.Dispose();
        Check.Throws<ObjectDisposedException>(() => index.Insert(200, Line[0]));
    }

    public static unsafe void UnmanagedMemoryServesAsInput()
    {
        using (var index = new SpatialIndex<Vector2f>())
        {
            fixed (Vector2f* points = Line) index.Assign(new Slice<Vector2f>((IntPtr)points, 10));
            Check.That(index.CountPairs(1) == 9);
        }
    }

    public static void ATickMakesNoGarbage()
    {
        using (var workers = new WorkerPool(2))
        using (var index = new SpatialIndex<Vector2f> { Workers = workers })
        using (var interest = new Interest<Vector2f>())
        using (var lists = new IdRows())
        using (var nearest = new HitRows())
        using (var pairs = new PairList())
        {
            var ids = new Buffer<int>();
            var hits = new Buffer<Hit>();
            int[] masks = Line.Select(point => 2).ToArray();
            var list = new List<Vector2f>(Line);
            long sum = 0;
            interest.Watch(0, 5);
            Action tick = () =>
            {
                index.Assign(list);
                index.Move(new Span<Vector2f>(Line), masks: masks);
                index.Assign(Line, masks: masks);
                index.Move(3, Line[4]);
                index.Query(new Sphere(Line[50], 40), ids);
                index.Nearest(Line[50], 80, hits);
                index.AllHits(Sweep.Ray(Line[0], Line[1]), hits);
                index.Neighbors(2, lists);
                index.Nearest(Line, 3, nearest);
                index.Pairs(2, pairs);
                interest.Update(index);
                foreach (int id in ids) sum += id;
                foreach (IdRow row in lists) foreach (int id in row) sum += id;
                foreach (HitRow row in nearest) foreach (Hit hit in row) sum += hit.Id;
                foreach (Pair pair in pairs) sum += pair.A;
                sum += ids.AsSpan().Length + lists[0].AsSpan().Length + pairs.AsSpan().Length;
            };
            Check.That(BytesMadeBy(tick) == 0 && sum > 0);
            Check.That(BytesMadeBy(() => GC.KeepAlive(new object())) > 0);
        }
    }

    internal static long BytesMadeBy(Action action)
    {
        action();
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int i = 0; i < 200; ++i) action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
