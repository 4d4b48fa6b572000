using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Ninecell;

/// <summary>Filters, shapes, round items, casts, trackers, copies and saving.</summary>
static class GameTests
{
    static readonly int[] Ids = Enumerable.Range(0, 400).ToArray();
    static readonly Vector2f[] Board = Ids.Select(id => At(id % 20, id / 20)).ToArray();
    static readonly Sphere Everywhere = new Sphere(At(0, 0), 100);
    static readonly Vector2f[] Outlines =
        { At(0, 0), At(18, 0), At(0, 18), At(2, 2), At(10, 2), At(2, 10) };

    static Vector2f At(float x, float y) => new Vector2f(x, y);
    static int MaskOf(int id) => 16 | id % 16;
    static string Text<T>(IEnumerable<T> values) => string.Join(" ", values);

    static void OnEachBoard(Action<SpatialIndex<Vector2f>> test)
    {
        foreach (Structure structure in Enum.GetValues(typeof(Structure)))
        {
            using (var workers = new WorkerPool(2))
            using (var index = new SpatialIndex<Vector2f>(structure) { Workers = workers })
            {
                index.Assign(Board, masks: Ids.Select(MaskOf).ToArray());
                test(index);
            }
        }
    }

    public static void AFilterServesEveryCall() => OnEachBoard(index =>
    {
        var filter = new Filter { All = 3, None = 4, Ignore = 11, Where = id => id % 3 != 0 };
        int[] expected = Ids.Where(id => id % 8 == 3 && id != 11 && id % 3 != 0).ToArray();
        Action<IEnumerable<Hit>> check =
            found => Check.Same(found.Select(hit => hit.Id).OrderBy(id => id), expected);
        var wide = new Sweep(new Sphere(At(-200, 0), 100), At(1, 0));
        var corner = new Box(At(0, 0), At(1, 1));
        var ids = new Buffer<int>(0);
        var hits = new Buffer<Hit>(0);
        index.Query(Everywhere, ids, sorted: true, filter: filter);
        Check.Same(ids, expected);
        Check.That(index.CountIn(Everywhere, filter: filter) == expected.Length);
        Check.That(!index.AnyIn(new Sphere(Board[3], 0), filter: filter));
        index.Candidates(Board[0], 1000, ids, filter: filter);
        Check.Same(ids.OrderBy(id => id), expected);
        index.Nearest(Board[0], 99, hits, filter: filter);
        check(hits);
        index.NearestToBox(corner, 99, hits, filter: filter);
        check(hits);
        index.AllHits(wide, hits, filter: filter);
        check(hits);
        Hit first;
        Check.That(index.FirstHit(wide, out first, filter: filter) && first.Id == hits[0].Id);
        using (var lists = new IdRows())
        using (var rows = new HitRows())
        {
            index.Query(new[] { Everywhere }.AsSpan(), lists, sorted: true, filter: filter);
            Check.Same(lists[0], expected);
            index.QueryAround(Board.AsSpan(0, 1), 100, lists, sorted: true, filter: filter);
            Check.Same(lists[0], expected);
            index.Nearest(Board.AsSpan(0, 1), 99, rows, filter: filter);
            check(rows[0]);
            index.NearestToBox(new[] { corner }.AsSpan(), 99, rows, filter: filter);
            check(rows[0]);
            index.AllHits(new[] { wide }.AsSpan(), rows, filter: filter);
            check(rows[0]);
            index.FirstHit(new[] { wide }.AsSpan(), rows, filter: filter);
            Check.That(rows[0][0].Id == first.Id);
        }
    });

    public static void APairFilterServesEveryCall() => OnEachBoard(index =>
    {
        var filter = new PairFilter
        {
            All = 3, None = 4, OtherAll = 8, OtherNone = 2, Ignore = 11,
            Where = (a, b) => (a + b) % 3 != 0,
        };
        int expected = (from a in Ids where a % 8 == 3 && a != 11
                        from b in Ids where (b & 10) == 8 && (a + b) % 3 != 0
                        select a).Count();
        Check.That(index.CountPairs(100, filter: filter) == expected);
        Check.That(index.CountJoin(index, 100, filter: filter) == expected);
        using (var pairs = new PairList())
        using (var lists = new IdRows())
        {
            index.Pairs(100, pairs, filter: filter);
            Check.That(pairs.Count == expected);
            index.Join(index, 100, pairs, filter: filter);
            Check.That(pairs.Count == expected);
            index.Neighbors(100, lists, filter: filter);
            Check.That(lists.Sum(row => row.Count) == expected);
        }
    });

    public static void APredicateMayQueryAndThrow() => OnEachBoard(index =>
    {
        Func<int, bool> isInside = id => index.CountIn(
            new Sphere(Board[id], 1), filter: new Filter { Where = other => other != id }) == 4;
        var broken = new Filter { Where = id => { throw new InvalidTimeZoneException(); } };
        Check.Throws<InvalidTimeZoneException>(() => index.CountIn(Everywhere, filter: broken));
        Check.That(index.CountIn(Everywhere, filter: new Filter { Where = isInside }) == 18 * 18);
    });

    public static void ShapesHoldWhatALoopFinds() => OnEachBoard(index =>
    {
        var ids = new Buffer<int>();
        using (var rows = new IdRows())
        {
            Action<Func<float, float, bool>> check = holds =>
            {
                Check.Same(ids, Ids.Where(id => holds(Board[id].X, Board[id].Y)));
                Check.Same(rows[0], ids);
            };
            var capsule = new Capsule(At(5, 9), At(12, 9), 1);
            index.Query(capsule, ids, sorted: true);
            index.Query(new[] { capsule }.AsSpan(), rows, sorted: true);
            check((x, y) => Math.Max(Math.Abs(x - 8.5) - 3.5, 0) + Math.Abs(y - 9) <= 1);

            var plank = new OrientedBox(At(9, 9), At(6, 1), 45);
            var same = new OrientedBox(plank.Center, plank.HalfExtents, plank.Rotation);
            index.Query(plank, ids, sorted: true);
            index.Query(new[] { same }.AsSpan(), rows, sorted: true);
            check((x, y) => Math.Abs(x + y - 18) <= 8 && Math.Abs(x - y) <= 1);

            var ring = new Ring(At(0, 0), 5, 10);
            index.Query(ring, ids, sorted: true);
            index.Query(new[] { ring }.AsSpan(), rows, sorted: true);
            check((x, y) => x * x + y * y >= 25 && x * x + y * y <= 100);

            var pierced = new Polygon<Vector2f>(Outlines, new[] { 3, 6 });
            var whole = new Polygon<Vector2f>(Outlines.Take(3).ToList());
            index.Query(pierced, ids, sorted: true);
            index.Query(new[] { pierced, whole }, rows, sorted: true);
            check((x, y) => x + y <= 18 && !(x > 2 && y > 2 && x + y < 12));
            Check.That(rows[1].Count == 190 && index.CountIn(whole) == 190 && index.AnyIn(whole));
            var bad = new[] { whole, new Polygon<Vector2f>(Outlines, new[] { 7 }) };
            Check.That(Check.Throws<NinecellException>(() => index.Query(bad, rows)).Row == 1);
        }
    });

    public static void AQuaternionTurnsABoxIn3D()
    {
        using (var index = new SpatialIndex<Vector3d>())
        {
            index.Assign(new[] { new Vector3d(3, 0, 0), new Vector3d(0, 3, 0) });
            var size = new Vector3d(4, 1, 1);
            var ids = new Buffer<int>();
            var xToY = new System.Numerics.Quaternion(1, 1, 1, 1);
            index.Query(new OrientedBox(default(Vector3d), size, xToY), ids);
            Check.Same(ids, new[] { 1 });
            index.Query(new OrientedBox(default(Vector3d), size, 90), ids);
            Check.Same(ids, new[] { 1 });
        }
    }

    public static void ItemsMayBeRound() => OnEachBoard(index =>
    {
        index.Assign(Board, radii: Ids.Select(id => 0.5).ToArray());
        Check.That(index.CountPairs(0) == 2 * 19 * 20);
        index.Move(Board.AsSpan(0, 1), radii: new[] { 2.0 });
        index.Move(1, new Sphere(Board[1], 3));
        index.Insert(400, new Sphere(Board[1], 4));
        index.Apply(new[]
        {
            Change.MoveSphere(2, new Sphere(Board[2], 5)),
            Change.ReplaceSphere(3, new Sphere(Board[3], 6), 2),
            Change.InsertSphere(401, new Sphere(Board[4], 7)),
        });
        Item item;
        Check.Same(new[] { 0, 1, 400, 2, 3, 401 }
                       .Select(id => index.TryFind(id, out item) ? item.Radius : -1),
                   new double[] { 2, 3, 4, 5, 6, 7 });
        Check.Throws<ArgumentException>(() => index.Assign(Board, radii: new[] { 1.0 }));
    });

    public static void AJumpLeavesTheFloor() => OnEachBoard(index =>
    {
        index.Clear();
        index.Insert(0, new Box(At(-9, -1), At(9, 0)));
        index.Insert(1, new Sphere(At(0, 10), 2));
        var jump = new Sweep(new Box(At(-1, 0), At(1, 2)), At(0, 1));
        Hit hit;
        Check.That(index.FirstHit(new Sweep(jump.Start, At(0, 0)), out hit) && hit.Id == 0);
        Check.That(index.FirstHit(jump, out hit) && hit.Id == 0);
        Check.That(index.FirstHit(jump, out hit, skipStartingOverlaps: true) && hit.Distance == 6);
        Check.That(index.Normal(jump, hit.Id).Y == -1);
        using (var rows = new HitRows())
        {
            index.AllHits(new[] { jump }.AsSpan(), rows, skipStartingOverlaps: true);
            Check.That(Text(rows[0]) == "1 at 6");
        }
    });

    public static void ContactsBeginEndAndRollBack() => OnEachBoard(index =>
    {
        using (Contacts<Vector2f> contacts = new Contacts<Vector2f>(1),
                                  saved = new Contacts<Vector2f>())
        {
            contacts.Update(index);
            var pairs = new Buffer<Pair>();
            contacts.GetPairs(pairs);
            Check.That(contacts.Count == 2 * 19 * 20 && pairs.Count == contacts.Count);
            Check.Same(contacts.Begins, pairs);
            index.Move(0, At(20, 19));
            contacts.Update(index);
            saved.CopyFrom(contacts);
            contacts.SetMeeting(Masks.All, Masks.All, false);
            contacts.Update(index);
            Check.That(contacts.Count == 0);
            contacts.CopyFrom(saved);
            Check.That(Text(contacts.Ends) == "(0, 1) (0, 20)");
            Check.That(Text(contacts.Begins) == "(0, 399)");
        }
    });

    public static void InterestServesAServer() => OnEachBoard(index =>
    {
        using (Interest<Vector2f> interest = new Interest<Vector2f>(),
                                  saved = new Interest<Vector2f>())
        {
            interest.Watch(0, 3, all: 1, none: 2);
            interest.SetRange(397, double.PositiveInfinity);
            interest.Update(index, filter: (observer, item) => item != 21);
            Check.That(Text(interest.Enters) == "(0, 1) (0, 41) (0, 397)");
            var ids = new Buffer<int>(0);
            interest.ObserversOf(397, ids);
            Check.Same(ids, new[] { 0 });
            saved.CopyFrom(interest);
            Check.Same(saved.Enters, interest.Enters);
            interest.SetRange(397, null);
            interest.Update(index);
            Check.That(Text(interest.Leaves) == "(0, 397)" && Text(interest.Enters) == "(0, 21)");
            saved.Remove(0);
            saved.Update(index);
            Check.That(saved.Leaves.Count == 3 && saved.Enters.Count == 0);

            saved.Watch(0, 3, maxVisible: 1, swapMargin: 0.5);
            saved.Update(index);
            index.Move(1, At(1.25f, 0));
            saved.Update(index);
            saved.Visible(0, ids);
            Check.Same(ids, new[] { 1 });
        }
    });

    public static void ACopyIsExact() => OnEachBoard(index =>
    {
        Buffer<int> before = new Buffer<int>(), after = new Buffer<int>();
        index.Move(5, Board[300]);
        index.Query(Everywhere, before);
        using (SpatialIndex<Vector2f> saved = index.Clone())
        {
            index.Remove(7);
            Check.That(index.Checksum() != saved.Checksum());
            index.CopyFrom(saved);
            Check.That(index.Checksum() == saved.Checksum());
        }
        index.Query(Everywhere, after);
        Check.Same(after, before);
    });

    public static void AnIndexIsSavedAndLoaded() => OnEachBoard(index =>
    {
        string path = Path.Combine(Path.GetTempPath(), $"{Guid.NewGuid()} \u00e9\u4e5d");
        var bytes = new Buffer<byte>();
        index.Save(bytes);
        index.Save(path);
        Check.Same(File.ReadAllBytes(path), bytes);
        using (SpatialIndex<Vector2f> a = SpatialIndex<Vector2f>.Load(bytes.AsSpan()),
                                      b = SpatialIndex<Vector2f>.Load(path))
            Check.That(a.Checksum() == index.Checksum() && b.Checksum() == index.Checksum());
        Func<Action, ErrorCode> codeOf = call => Check.Throws<NinecellException>(call).Code;
        Check.That(codeOf(() => SpatialIndex<Vector3f>.Load(path)) == ErrorCode.Unsupported);
        File.Delete(path);
        Check.That(codeOf(() => SpatialIndex<Vector2f>.Load(path)) == ErrorCode.FileError);
        byte[] cut = bytes.Take(bytes.Count - 1).ToArray();
        Check.That(codeOf(() => SpatialIndex<Vector2f>.Load(cut)) == ErrorCode.InvalidArgument);
        Check.Throws<ArgumentException>(() => index.Save(path + "\0.old"));
    });

    public static void AGameTickMakesNoGarbage() => OnEachBoard(index =>
    {
        using (SpatialIndex<Vector2f> saved = index.Clone())
        using (Contacts<Vector2f> contacts = new Contacts<Vector2f>(),
                                  savedContacts = new Contacts<Vector2f>())
        using (Interest<Vector2f> interest = new Interest<Vector2f>(),
                                  savedInterest = new Interest<Vector2f>())
        using (var rows = new IdRows())
        {
            var filter = new Filter { Ignore = 3, Where = id => id % 2 == 0 };
            var pairFilter = new PairFilter { Where = (a, b) => a % 2 == 0 };
            var polygons = new[] { new Polygon<Vector2f>(Outlines, new[] { 3, 6 }) };
            double[] radii = Ids.Select(id => 0.5).ToArray();
            var ids = new Buffer<int>();
            var hits = new Buffer<Hit>();
            var bytes = new Buffer<byte>();
            Sweep ray = Sweep.Ray(At(-5, 0), At(1, 0));
            interest.Watch(0, 5);
            Action tick = () =>
            {
                index.Move(Board, radii: radii);
                index.Query(new Ring(Board[9], 1, 4), ids, filter: filter);
                index.Query(polygons[0], ids, filter: filter);
                index.Query(polygons, rows);
                index.NearestToBox(ray.Start, 3, hits, filter: filter);
                index.Normal(ray, 0);
                index.CountPairs(0, filter: pairFilter);
                contacts.Update(index);
                interest.SetRange(7, 9);
                interest.Update(index, filter: pairFilter.Where);
                interest.ObserversOf(7, ids);
                savedContacts.CopyFrom(contacts);
                savedInterest.CopyFrom(interest);
                saved.CopyFrom(index);
                saved.Checksum();
                saved.Save(bytes);
            };
            Check.That(SafetyTests.BytesMadeBy(tick) == 0);
        }
    });
}
