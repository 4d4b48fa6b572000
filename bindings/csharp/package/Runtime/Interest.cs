using System;

namespace Ninecell
{
    /// <summary>An item that came into an observer's view, or went out of it.</summary>
    public struct InterestEvent
    {
        public int Observer, Item;

        public override string ToString() => $"({Observer}, {Item})";
    }

    /// <summary>
    /// Tracks who sees what from tick to tick. An observer is an item of the index; it never sees
    /// itself, and sees nothing while its id is absent.
    /// </summary>
    public sealed unsafe class Interest<TVector> : IDisposable where TVector : struct
    {
        readonly InterestHandle handle;

        public Interest()
        {
            Native.ninecell_interest_create(Formats.Of(typeof(TVector)), IntPtr.Zero, out handle)
                .Check();
        }

        public void Dispose() => handle.Dispose();

        /// <summary>From the last update, by (observer, item). Play these first.</summary>
        public Buffer<InterestEvent> Leaves { get; } = new Buffer<InterestEvent>();
        /// <summary>From the last update, by (observer, item).</summary>
        public Buffer<InterestEvent> Enters { get; } = new Buffer<InterestEvent>();

        /// <summary>Makes an item an observer, or changes its view, from the next update.</summary>
        /// <param name="leaveRadius">An item stays until it is farther; 0 is the radius.</param>
        /// <param name="maxVisible">Only this many are seen: the least by (distance, id).</param>
        /// <param name="all">An item must have every one of these bits.</param>
        /// <param name="none">An item must have none of these bits.</param>
        /// <param name="swapMargin">
        /// Under <paramref name="maxVisible"/>, an item in view counts as so much nearer, so that
        /// two at nearly the same distance do not keep trading places.
        /// </param>
        public void Watch(int observer, double radius, double leaveRadius = 0, int mask = Masks.All,
                          int? maxVisible = null, int all = 0, int none = 0, double swapMargin = 0)
        {
            if (maxVisible < 0) throw new ArgumentOutOfRangeException(nameof(maxVisible));
            var view = new NativeView
            {
                StructSize = (IntPtr)sizeof(NativeView),
                Radius = radius,
                LeaveRadius = leaveRadius,
                Mask = mask,
                MaxVisible = (uint?)maxVisible ?? uint.MaxValue,
                All = all,
                None = none,
                SwapMargin = swapMargin,
            };
            Native.ninecell_interest_watch(handle, observer, &view).Check();
        }

        /// <summary>What the observer saw leaves at the next update.</summary>
        public void Unwatch(int observer) =>
            Native.ninecell_interest_unwatch(handle, observer).Check();

        /// <summary>
        /// Lets an item be seen from a range, in place of each view's radius. Infinity means from
        /// anywhere, and null undoes it. A view's margin for leaving is added to it.
        /// </summary>
        public void SetRange(int item, double? range)
        {
            if (range == null) Native.ninecell_interest_clear_range(handle, item).Check();
            else Native.ninecell_interest_set_range(handle, item, range.Value).Check();
        }

        /// <summary>
        /// Says that an item has gone for good: its watch and its range end, and at the next update
        /// it leaves every view, even if a new item has its id by then.
        /// </summary>
        public void Remove(int item) => Native.ninecell_interest_remove(handle, item).Check();

        /// <summary>Becomes an exact copy, with the views, what they see and the events.</summary>
        public void CopyFrom(Interest<TVector> other)
        {
            Native.ninecell_interest_copy_from(handle, NativeHandle.Open(other.handle)).Check();
            Fetch(Leaves);
            Fetch(Enters);
        }

        /// <summary>Compares what each observer sees with what it saw last time.</summary>
        /// <param name="removed">Ids that were removed and may be in use again.</param>
        /// <param name="filter">
        /// Asked last about each (observer, item) that would be in view, as for a line of sight.
        /// The update then looks at every view, on the calling thread.
        /// </param>
        public void Update(SpatialIndex<TVector> index, Slice<int> removed = default(Slice<int>),
                           Func<int, int, bool> filter = null)
        {
            var options = Options.Default;
            using (new Loan(index.Workers, ref options))
            using (new Asking(filter, ref options))
            using (Pinned pinned = removed.Pin())
            {
                Native.ninecell_interest_update(handle, index.Handle, pinned.Address,
                                                (IntPtr)removed.Count, &options).Check();
                Fetch(Leaves);
                Fetch(Enters);
            }
        }

        /// <summary>What an observer sees, in no set order.</summary>
        public void Visible(int observer, Buffer<int> ids)
        {
            Status status;
            IntPtr count;
            do
            {
                fixed (int* first = ids.Items)
                    status = Native.ninecell_interest_visible(handle, observer, first, ids.Capacity,
                                                              out count);
            } while (!ids.Accept(status, count));
        }

        /// <summary>
        /// Who sees an item, in ascending order. The first call goes through all views, so it must
        /// run alone. From then on, updates keep the answers ready.
        /// </summary>
        public void ObserversOf(int item, Buffer<int> ids)
        {
            Status status;
            IntPtr count;
            do
            {
                fixed (int* first = ids.Items)
                    status = Native.ninecell_interest_observers_of(handle, item, first,
                                                                   ids.Capacity, out count);
            } while (!ids.Accept(status, count));
        }

        void Fetch(Buffer<InterestEvent> events)
        {
            Status status;
            IntPtr count;
            do
            {
                IntPtr room = events.Capacity;
                fixed (InterestEvent* first = events.Items)
                    status = events == Leaves
                        ? Native.ninecell_interest_leaves(handle, first, room, out count)
                        : Native.ninecell_interest_enters(handle, first, room, out count);
            } while (!events.Accept(status, count));
        }
    }
}
