namespace Ninecell
{
    // Everything against everything. A pair counts if one of its items matches `mask` and the other
    // matches `otherMask`. For boxes, radius 0 means overlap.
    public sealed unsafe partial class SpatialIndex<TVector>
    {
        /// <summary>
        /// For every item that matches the mask, the other items within the radius. Rows come by
        /// place, each naming its subject, unless <paramref name="rowsById"/>, which is slower.
        /// </summary>
        public void Neighbors(double radius, IdRows lists, int mask = Masks.All,
                              int otherMask = Masks.All, bool sorted = false, bool rowsById = false,
                              PairFilter filter = default(PairFilter))
        {
            var options = new Options(mask, otherMask, filter, sorted);
            options.RowsById = Native.Flag(rowsById);
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
                lists.Accept(Native.ninecell_neighbors(Handle, radius, &options, lists.Reset()));
        }

        /// <summary>Each pair of items within the radius of each other, once.</summary>
        public void Pairs(double radius, PairList found, int mask = Masks.All,
                          int otherMask = Masks.All, bool sorted = false,
                          PairFilter filter = default(PairFilter))
        {
            var options = new Options(mask, otherMask, filter, sorted);
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
                found.Accept(Native.ninecell_pairs(Handle, radius, &options, found.Reset()));
        }

        public long CountPairs(double radius, int mask = Masks.All, int otherMask = Masks.All,
                               PairFilter filter = default(PairFilter))
        {
            var options = new Options(mask, otherMask, filter);
            long count;
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
                Native.ninecell_count_pairs(Handle, radius, &options, out count).Check();
            return count;
        }

        /// <summary>Each item here with each item of another index within the radius.</summary>
        public void Join(SpatialIndex<TVector> other, double radius, PairList found,
                         int mask = Masks.All, int otherMask = Masks.All, bool sorted = false,
                         PairFilter filter = default(PairFilter))
        {
            var options = new Options(mask, otherMask, filter, sorted);
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
                found.Accept(
                    Native.ninecell_join(Handle, other.Handle, radius, &options, found.Reset()));
        }

        public long CountJoin(SpatialIndex<TVector> other, double radius, int mask = Masks.All,
                              int otherMask = Masks.All, PairFilter filter = default(PairFilter))
        {
            var options = new Options(mask, otherMask, filter);
            long count;
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
                Native.ninecell_count_join(Handle, other.Handle, radius, &options, out count)
                    .Check();
            return count;
        }
    }
}
