using System;
using System.Runtime.InteropServices;

namespace Ninecell
{
    /// <summary>
    /// Each call that takes a <c>Slice</c>, for spans. They are extension methods because an array
    /// converts to both, and a compiler then prefers the index's own.
    /// </summary>
    public static unsafe class SpanBatches
    {
        public static void Assign<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<TVector> points,
            ReadOnlySpan<int> ids = default(ReadOnlySpan<int>),
            ReadOnlySpan<int> masks = default(ReadOnlySpan<int>),
            ReadOnlySpan<TVector> max = default(ReadOnlySpan<TVector>),
            ReadOnlySpan<double> radii = default(ReadOnlySpan<double>)) where TVector : struct
        {
            fixed (byte* p = &Start(points), i = &Start(ids), m = &Start(masks), x = &Start(max))
            fixed (byte* r = &Start(radii))
                index.Assign(At(p, points), Column(i, ids), Column(m, masks), Column(x, max),
                             Column(r, radii));
        }

        public static void Move<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<TVector> points,
            ReadOnlySpan<int> ids = default(ReadOnlySpan<int>),
            ReadOnlySpan<int> masks = default(ReadOnlySpan<int>),
            ReadOnlySpan<TVector> max = default(ReadOnlySpan<TVector>),
            ReadOnlySpan<double> radii = default(ReadOnlySpan<double>)) where TVector : struct
        {
            fixed (byte* p = &Start(points), i = &Start(ids), m = &Start(masks), x = &Start(max))
            fixed (byte* r = &Start(radii))
                index.Move(At(p, points), Column(i, ids), Column(m, masks), Column(x, max),
                           Column(r, radii));
        }

        public static void Apply<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Change> changes) where TVector : struct
        {
            fixed (byte* first = &Start(changes))
                index.Apply(At(first, changes));
        }

        public static void Query<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Box> boxes, IdRows hits,
            int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(boxes))
                index.Query(At(first, boxes), hits, mask, sorted, filter);
        }

        public static void Query<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Sphere> spheres, IdRows hits,
            int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(spheres))
                index.Query(At(first, spheres), hits, mask, sorted, filter);
        }

        public static void Query<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Cone> cones, IdRows hits,
            int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(cones))
                index.Query(At(first, cones), hits, mask, sorted, filter);
        }

        public static void Query<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Frustum> frusta, IdRows hits,
            int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(frusta))
                index.Query(At(first, frusta), hits, mask, sorted, filter);
        }

        public static void Query<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Capsule> capsules, IdRows hits,
            int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(capsules))
                index.Query(At(first, capsules), hits, mask, sorted, filter);
        }

        public static void Query<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<OrientedBox> boxes, IdRows hits,
            int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(boxes))
                index.Query(At(first, boxes), hits, mask, sorted, filter);
        }

        public static void Query<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Ring> rings, IdRows hits,
            int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(rings))
                index.Query(At(first, rings), hits, mask, sorted, filter);
        }

        public static void QueryAround<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<TVector> centers, double radius,
            IdRows hits, int mask = Masks.All, bool sorted = false, Filter filter = default(Filter))
            where TVector : struct
        {
            fixed (byte* first = &Start(centers))
                index.QueryAround(At(first, centers), radius, hits, mask, sorted, filter);
        }

        public static void Nearest<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<TVector> at, int k, HitRows hits,
            int mask = Masks.All, double maxDistance = double.PositiveInfinity,
            Filter filter = default(Filter)) where TVector : struct
        {
            fixed (byte* first = &Start(at))
                index.Nearest(At(first, at), k, hits, mask, maxDistance, filter);
        }

        public static void NearestToBox<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Box> boxes, int k, HitRows hits,
            int mask = Masks.All, double maxDistance = double.PositiveInfinity,
            Filter filter = default(Filter)) where TVector : struct
        {
            fixed (byte* first = &Start(boxes))
                index.NearestToBox(At(first, boxes), k, hits, mask, maxDistance, filter);
        }

        public static void FirstHit<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Sweep> sweeps, HitRows hits,
            int mask = Masks.All, Filter filter = default(Filter),
            bool skipStartingOverlaps = false) where TVector : struct
        {
            fixed (byte* first = &Start(sweeps))
                index.FirstHit(At(first, sweeps), hits, mask, filter, skipStartingOverlaps);
        }

        public static void AllHits<TVector>(
            this SpatialIndex<TVector> index, ReadOnlySpan<Sweep> sweeps, HitRows hits,
            int mask = Masks.All, Filter filter = default(Filter),
            bool skipStartingOverlaps = false) where TVector : struct
        {
            fixed (byte* first = &Start(sweeps))
                index.AllHits(At(first, sweeps), hits, mask, filter, skipStartingOverlaps);
        }

        public static void Update<TVector>(
            this Interest<TVector> interest, SpatialIndex<TVector> index, ReadOnlySpan<int> removed,
            Func<int, int, bool> filter = null) where TVector : struct
        {
            fixed (byte* first = &Start(removed))
                interest.Update(index, At(first, removed), filter);
        }

        // One element is enough to pin, and the bytes of all might be too many for a span.
        static ref byte Start<T>(ReadOnlySpan<T> span) where T : struct =>
            ref MemoryMarshal.GetReference(
                MemoryMarshal.AsBytes(span.Slice(0, Math.Min(span.Length, 1))));

        static Slice<T> At<T>(byte* first, ReadOnlySpan<T> span) where T : struct =>
            new Slice<T>((IntPtr)first, span.Length);

        // Only a default span is left out. An empty one is a column of the wrong length.
        static Slice<T>? Column<T>(byte* first, ReadOnlySpan<T> span) where T : struct =>
            first == null ? default(Slice<T>?) : At(first, span);
    }
}
