using System;
using System.Collections.Generic;
using System.Linq;
using Ninecell;

/// <summary>Spans and lists as input, and spans as output.</summary>
static class CollectionTests
{
    // The id of a point is its x.
    static readonly Vector2f[] Line = Enumerable.Range(0, 10).Select(x => At(x)).ToArray();

    static Vector2f At(float x) => new Vector2f(x, 0);

    // All but the first, so that a call which read from the start of the array would be caught.
    static Span<T> Rest<T>(params T[] values) => new Span<T>(values, 1, values.Length - 1);

    static string Text(IdRows rows) => string.Join("|", rows.Select(row => string.Join(" ", row)));
    static string Text(HitRows rows) => string.Join("|", rows.Select(row => string.Join(",", row)));

    static string Text(SpatialIndex<Vector2f> index, int id)
    {
        Item item;
        return index.TryFind(id, out item) ? $"{item.Box.Min.X} {item.Box.Max.X} {item.Mask}" : "";
    }

    public static void SpansUpdate()
    {
        using (var index = new SpatialIndex<Vector2f>())
        using (var interest = new Interest<Vector2f>())
        {
            index.Assign(Rest(At(0), At(1), At(2)), Rest(0, 7, 8), Rest(0, 2, 4),
                         Rest(At(0), At(3), At(5)));
            Check.That(index.Count == 2 && Text(index, 7) == "1 3 2" && Text(index, 8) == "2 5 4");
            index.Move(new[] { At(6) }, ids: Rest(0, 8));
            Check.That(Text(index, 7) == "1 3 2" && Text(index, 8) == "6 6 4");

            interest.Watch(7, radius: 3);
            interest.Update(index);
            interest.Update(index, Rest(0, 8));
            Check.That(interest.Leaves.Single().Item == 8);

            index.Apply(Rest(Change.Remove(8), Change.Remove(7)));
            Check.That(index.Count == 1 && index.Contains(8));
            Check.Throws<ArgumentException>(() => index.Assign(Rest(Line), ids: Rest(0)));
            Check.Throws<ArgumentException>(() => index.Assign(Rest(Line), ids: new int[0]));
            index.Assign(default(ReadOnlySpan<Vector2f>));
            Check.That(index.Count == 0);
        }
    }

    public static void SpansAsk()
    {
        var beyondSeven = new Frustum { Left = new HalfSpace(At(1), -7) };
        using (var index = new SpatialIndex<Vector2f>())
        using (var ids = new IdRows())
        using (var hits = new HitRows())
        {
            // Mask 2 is the odd ones.
            index.Assign(Line, masks: Enumerable.Range(0, 10).Select(x => 1 + x % 2).ToArray());
            index.Query(Rest(default(Box), new Box(At(1), At(4))), ids, 2, sorted: true);
            Check.That(Text(ids) == "1 3");
            index.Query(Rest(default(Sphere), new Sphere(At(4), 1)), ids, 2, sorted: true);
            Check.That(Text(ids) == "3 5");
            index.Query(Rest(default(Cone), new Cone(At(4), At(1), 10, 3)), ids, 2, sorted: true);
            Check.That(Text(ids) == "5 7");
            index.Query(Rest(default(Frustum), beyondSeven), ids, 2, sorted: true);
            Check.That(Text(ids) == "7 9");
            index.QueryAround(Rest(At(0), At(2), At(9)), 1, ids, 2, sorted: true);
            Check.That(Text(ids) == "1 3|9");

            index.Nearest(Rest(At(0), At(10)), 3, hits, 2, maxDistance: 4);
            Check.That(Text(hits) == "9 at 1,7 at 3");
            index.FirstHit(Rest(default(Sweep), Sweep.Ray(At(6), At(1))), hits, 2);
            Check.That(Text(hits) == "7 at 1");
            index.AllHits(Rest(default(Sweep), Sweep.Ray(At(6), At(1))), hits, 2);
            Check.That(Text(hits) == "7 at 1,9 at 3");
        }
    }

    public static void AListGivesItsItemsAndNotItsSpareRoom()
    {
        var points = new List<Vector2f>(Line);
        points.RemoveRange(2, 8);
        using (var index = new SpatialIndex<Vector2f>())
        using (var ids = new IdRows())
        {
            index.Assign(points, ids: new List<int>(100) { 5, 6 });
            Check.That(index.Count == 2 && Text(index, 6) == "1 1 1");
            index.Query(new List<Sphere> { new Sphere(At(-1), 1) }, ids);
            Check.That(Text(ids) == "5");
            Check.Throws<ArgumentNullException>(() => index.Assign((List<Vector2f>)null));
            index.Assign(new List<Vector2f>());
            Check.That(index.Count == 0);
        }
    }

    public static void ResultsAreSpans()
    {
        using (var index = new SpatialIndex<Vector2f>())
        using (var lists = new IdRows())
        using (var pairs = new PairList())
        {
            Check.That(pairs.AsSpan().IsEmpty && default(IdRow).AsSpan().IsEmpty);
            index.Assign(Line);
            var ids = new Buffer<int>();
            index.Query(new Sphere(At(4), 1), ids, sorted: true);
            Check.Same(ids.AsSpan().ToArray(), new[] { 3, 4, 5 });
            index.Pairs(1, pairs, sorted: true);
            Check.Same(pairs.AsSpan().ToArray(),
                       Enumerable.Range(0, 9).Select(a => new Pair { A = a, B = a + 1 }));

            index.Neighbors(1, lists, sorted: true, rowsById: true);
            IdRow row = lists[4];
            Check.Same(row.AsSpan().ToArray(), new[] { 3, 5 });
            index.Neighbors(2, lists);
            Check.Throws<InvalidOperationException>(() => row.AsSpan().ToArray());
        }
    }
}
