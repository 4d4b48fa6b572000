using System;

namespace Ninecell
{
    // Many queries in one call. Row i answers query i.
    public sealed unsafe partial class SpatialIndex<TVector>
    {
        public void Query(Slice<Box> boxes, IdRows hits, int mask = Masks.All,
                          bool sorted = false) => Query(RegionKind.Box, boxes, hits, mask, sorted);
        public void Query(Slice<Sphere> spheres, IdRows hits, int mask = Masks.All,
                          bool sorted = false) =>
            Query(RegionKind.Sphere, spheres, hits, mask, sorted);
        public void Query(Slice<Cone> cones, IdRows hits, int mask = Masks.All,
                          bool sorted = false) => Query(RegionKind.Cone, cones, hits, mask, sorted);
        public void Query(Slice<Frustum> frusta, IdRows hits, int mask = Masks.All,
                          bool sorted = false) =>
            Query(RegionKind.Frustum, frusta, hits, mask, sorted);

        /// <summary>A batch of spheres of one radius.</summary>
        public void QueryAround(Slice<TVector> centers, double radius, IdRows hits,
                                int mask = Masks.All, bool sorted = false)
        {
            var options = new Options(mask, sorted: sorted);
            using (new Loan(Workers, ref options))
            using (Pinned pinned = centers.Pin())
            {
                var points = new NativePoints(format, pinned.Address, centers.Count);
                hits.Accept(
                    Native.ninecell_query_around(Handle, points, radius, &options, hits.Reset()));
            }
        }

        public void Nearest(Slice<TVector> at, int k, HitRows hits, int mask = Masks.All,
                            double maxDistance = double.PositiveInfinity)
        {
            if (k < 0) throw new ArgumentOutOfRangeException(nameof(k));
            var options = new Options(mask) { MaxDistance = maxDistance };
            using (new Loan(Workers, ref options))
            using (Pinned pinned = at.Pin())
            {
                var points = new NativePoints(format, pinned.Address, at.Count);
                hits.Accept(Native.ninecell_nearest_batch(
                    Handle, points, (IntPtr)k, &options, Reset(hits)));
            }
        }

        /// <summary>Each row is empty or holds one hit.</summary>
        public void FirstHit(Slice<Sweep> sweeps, HitRows hits, int mask = Masks.All)
        {
            var options = new Options(mask);
            using (new Loan(Workers, ref options))
            using (Pinned pinned = sweeps.Pin())
                hits.Accept(Native.ninecell_first_hit_batch(
                    Handle, pinned.Address, (IntPtr)sweeps.Count, &options, Reset(hits)));
        }

        public void AllHits(Slice<Sweep> sweeps, HitRows hits, int mask = Masks.All)
        {
            var options = new Options(mask);
            using (new Loan(Workers, ref options))
            using (Pinned pinned = sweeps.Pin())
                hits.Accept(Native.ninecell_all_hits_batch(
                    Handle, pinned.Address, (IntPtr)sweeps.Count, &options, Reset(hits)));
        }

        void Query<TShape>(RegionKind kind, Slice<TShape> shapes, IdRows hits, int mask,
                           bool sorted) where TShape : struct
        {
            var options = new Options(mask, sorted: sorted);
            using (new Loan(Workers, ref options))
            using (Pinned pinned = shapes.Pin())
            {
                var regions = new NativeRegion(kind, pinned.Address);
                hits.Accept(Native.ninecell_query_batch(Handle, regions, (IntPtr)shapes.Count,
                                                        &options, hits.Reset()));
            }
        }

        ResultsHandle Reset(HitRows hits)
        {
            hits.InFloats = format == Format.Float2 || format == Format.Float3;
            return hits.Reset();
        }
    }
}
