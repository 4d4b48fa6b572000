using System;
using System.Collections.Generic;
using System.Linq;
using Ninecell;

/// <summary>Every query against a plain loop, at whole coordinates, where that is exact.</summary>
static class QueryTests
{
    public static void Floats2() => Run(2, true, v => new Vector2f((float)v.X, (float)v.Y));
    public static void Floats3() =>
        Run(3, true, v => new Vector3f((float)v.X, (float)v.Y, (float)v.Z));
    public static void Doubles2() => Run(2, false, v => new Vector2d(v.X, v.Y));
    public static void Doubles3() => Run(3, false, v => v);

    static void Run<T>(int dimensions, bool inFloats, Func<Vector3d, T> narrow) where T : struct
    {
        foreach (Structure structure in Enum.GetValues(typeof(Structure)))
        {
            using (var workers = new WorkerPool(2))
            using (var index = new SpatialIndex<T>(structure) { Workers = workers })
            {
                var scene = new Scene<T>(index, dimensions, inFloats, narrow);
                scene.CheckSpheres();
                scene.CheckOtherRegions();
                scene.CheckNearest();
                scene.CheckPairs();
            }
        }
    }
}

sealed class Scene<T> where T : struct
{
    const double Radius = 5, Far = double.PositiveInfinity;

    readonly int[] ids = Enumerable.Range(0, 200).ToArray();
    readonly SpatialIndex<T> index;
    readonly bool inFloats;
    readonly Vector3d[] at;
    readonly T[] points;

    public Scene(SpatialIndex<T> index, int dimensions, bool inFloats, Func<Vector3d, T> narrow)
    {
        this.index = index;
        this.inFloats = inFloats;
        var random = new Random(1);
        at = ids.Select(id => new Vector3d(random.Next(30), random.Next(30),
                                           dimensions == 3 ? random.Next(30) : 0)).ToArray();
        points = at.Select(narrow).ToArray();
        index.Assign(points, masks: ids.Select(id => 1 << id % 2).ToArray());
    }

    double Distance(int a, int b)
    {
        double x = at[a].X - at[b].X, y = at[a].Y - at[b].Y, z = at[a].Z - at[b].Z;
        double distance = Math.Sqrt(x * x + y * y + z * z);
        return inFloats ? (float)distance : distance;
    }

    IEnumerable<int> Near(int of) => ids.Where(id => Distance(of, id) <= Radius);

    public void CheckSpheres()
    {
        Sphere[] spheres = at.Select(center => new Sphere(center, Radius)).ToArray();
        var hits = new Buffer<int>(0);
        using (IdRows batch = new IdRows(), around = new IdRows())
        {
            index.Query(spheres, batch, mask: 2, sorted: true);
            index.QueryAround(points, Radius, around, mask: 2, sorted: true);
            foreach (int id in ids)
            {
                int[] expected = Near(id).Where(other => other % 2 == 1).ToArray();
                index.Query(spheres[id], hits, mask: 2, sorted: true);
                Check.Same(hits, expected);
                Check.Same(batch[id], expected);
                Check.Same(around[id], expected);
                Check.That(index.CountIn(spheres[id], 2) == expected.Length);
                Check.That(index.AnyIn(spheres[id], 2) == expected.Any());
                index.Candidates(at[id], 1, hits);
                Check.That(hits.Contains(id));
            }
        }
    }

    public void CheckOtherRegions()
    {
        var box = new Box(new Vector3d(16, -Far, -Far), new Vector3d(Far, Far, Far));
        var cone = new Cone(new Vector2d(15.5, 0), new Vector2d(1, 0), 90);
        var frustum = new Frustum { Far = new HalfSpace(new Vector2d(1, 0), -16) };
        int[] expected = ids.Where(id => at[id].X >= 16).ToArray();
        var hits = new Buffer<int>();
        foreach (Region region in new Region[] { box, cone, frustum })
        {
            index.Query(region, hits, sorted: true);
            Check.Same(hits, expected);
        }
        using (var rows = new IdRows())
        {
            index.Query(new[] { box, box }, rows, sorted: true);
            Check.Same(rows[1], expected);
            index.Query(new[] { cone, cone }, rows, sorted: true);
            Check.Same(rows[1], expected);
            index.Query(new[] { frustum, frustum }, rows, sorted: true);
            Check.Same(rows[1], expected);
        }
    }

    public void CheckNearest()
    {
        var hits = new Buffer<Hit>(1);
        using (var rows = new HitRows())
        {
            index.Nearest(points, 4, rows, maxDistance: Radius);
            foreach (int id in ids)
            {
                Hit[] expected = Near(id)
                    .Select(other => new Hit { Id = other, Distance = Distance(id, other) })
                    .OrderBy(hit => hit.Distance).Take(4).ToArray();
                index.Nearest(at[id], 4, hits, maxDistance: Radius);
                Check.Same(hits, expected);
                Check.Same(rows[id], expected);
            }
        }
    }

    public void CheckPairs()
    {
        Pair[] all = ids.SelectMany(Near, (a, b) => new Pair { A = a, B = b }).ToArray();
        using (var lists = new IdRows())
        using (var pairs = new PairList())
        {
            index.Neighbors(Radius, lists, sorted: true, rowsById: true);
            Check.Same(lists.Select(row => row.Subject), ids);
            foreach (IdRow row in lists)
                Check.Same(row, Near(row.Subject).Where(id => id != row.Subject));
            index.Pairs(Radius, pairs, sorted: true);
            Check.Same(pairs, all.Where(pair => pair.A < pair.B));
            Check.That(index.CountPairs(Radius) == pairs.Count);
            index.Join(index, Radius, pairs, mask: 1, otherMask: 2, sorted: true);
            Check.Same(pairs, all.Where(pair => pair.A % 2 == 0 && pair.B % 2 == 1));
            Check.That(index.CountJoin(index, Radius, 1, 2) == pairs.Count);
        }
    }
}
