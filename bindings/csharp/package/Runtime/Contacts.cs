using System;

namespace Ninecell
{
    /// <summary>
    /// A broad phase: it keeps the pairs that <c>Pairs</c> would give, and reports which began and
    /// which ended. An update costs in proportion to what has changed in the index. An id that was
    /// removed and inserted again ends its old pairs and begins anew.
    /// </summary>
    public sealed unsafe class Contacts<TVector> : IDisposable where TVector : struct
    {
        enum Which { Ends, Begins, All }

        readonly ContactsHandle handle;

        /// <param name="radius">The greatest gap in a contact: at 0, items must touch.</param>
        public Contacts(double radius = 0)
        {
            Format format = Formats.Of(typeof(TVector));
            Native.ninecell_contacts_create(format, radius, IntPtr.Zero, out handle).Check();
        }

        public void Dispose() => handle.Dispose();

        /// <summary>From the last update, by (A, B). Play these first.</summary>
        public Buffer<Pair> Ends { get; } = new Buffer<Pair>();
        /// <summary>From the last update, by (A, B).</summary>
        public Buffer<Pair> Begins { get; } = new Buffer<Pair>();
        /// <summary>The number of pairs in contact.</summary>
        public long Count => (long)Native.ninecell_contacts_size(handle);

        /// <summary>
        /// Says whether each bit of one mask meets each bit of the other, from the next update on.
        /// At first all do. Two items make a pair only if some of their bits meet.
        /// </summary>
        public void SetMeeting(int a, int b, bool meet) =>
            Native.ninecell_contacts_set_meeting(handle, a, b, meet).Check();

        /// <summary>Compares the pairs in the index with those of the last update.</summary>
        public void Update(SpatialIndex<TVector> index)
        {
            var options = Options.Default;
            using (new Loan(index.Workers, ref options))
                Native.ninecell_contacts_update(handle, index.Handle, &options).Check();
            FetchEvents();
        }

        /// <summary>Becomes an exact copy, with the settings, the pairs and the events.</summary>
        public void CopyFrom(Contacts<TVector> other)
        {
            Native.ninecell_contacts_copy_from(handle, NativeHandle.Open(other.handle)).Check();
            FetchEvents();
        }

        /// <summary>All the pairs in contact, by (A, B).</summary>
        public void GetPairs(Buffer<Pair> pairs) => Fetch(Which.All, pairs);

        void FetchEvents()
        {
            Fetch(Which.Ends, Ends);
            Fetch(Which.Begins, Begins);
        }

        void Fetch(Which which, Buffer<Pair> pairs)
        {
            Status status;
            IntPtr count;
            do
            {
                IntPtr room = pairs.Capacity;
                fixed (Pair* first = pairs.Items)
                {
                    if (which == Which.Ends)
                        status = Native.ninecell_contacts_ends(handle, first, room, out count);
                    else if (which == Which.Begins)
                        status = Native.ninecell_contacts_begins(handle, first, room, out count);
                    else
                        status = Native.ninecell_contacts_pairs(handle, first, room, out count);
                }
            } while (!pairs.Accept(status, count));
        }
    }
}
