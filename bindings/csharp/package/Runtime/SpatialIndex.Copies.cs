using System;
using System.Runtime.InteropServices;

namespace Ninecell
{
    // An exact copy behaves as the original would, down to the order of its answers. What is saved
    // is the settings and the items, in one format for all languages and machines.
    public sealed unsafe partial class SpatialIndex<TVector>
    {
        /// <summary>An exact copy, with the same <c>Workers</c>.</summary>
        public SpatialIndex<TVector> Clone()
        {
            IndexHandle made;
            Native.ninecell_clone(Handle, out made).Check();
            return new SpatialIndex<TVector>(made) { Workers = Workers };
        }

        /// <summary>
        /// Becomes an exact copy of an index with the same structure and config, such as a clone,
        /// in the memory that it has.
        /// </summary>
        public void CopyFrom(SpatialIndex<TVector> other) =>
            Native.ninecell_copy_from(Handle, other.Handle).Check();

        /// <summary>
        /// A hash of the ids, shapes and masks, for peers to compare. It is the same for the same
        /// items whatever the structure, history or machine.
        /// </summary>
        public ulong Checksum() => Native.ninecell_checksum(Handle);

        public void Save(Buffer<byte> bytes)
        {
            Status status;
            IntPtr count;
            do
            {
                fixed (byte* first = bytes.Items)
                    status = Native.ninecell_save(Handle, first, bytes.Capacity, out count);
            } while (!bytes.Accept(status, count));
        }

        /// <summary>If it fails, a file that was there stays as it was.</summary>
        public void Save(string path) => Native.ninecell_save_file(Handle, Checked(path)).Check();

        /// <summary>The dimensions and the precision must be those that were saved.</summary>
        public static SpatialIndex<TVector> Load(ReadOnlySpan<byte> bytes)
        {
            IndexHandle made;
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                Native.ninecell_load(first, (IntPtr)bytes.Length, IntPtr.Zero, out made).Check();
            return new SpatialIndex<TVector>(made);
        }

        /// <summary>The dimensions and the precision must be those that were saved.</summary>
        public static SpatialIndex<TVector> Load(string path)
        {
            IndexHandle made;
            Native.ninecell_load_file(Checked(path), IntPtr.Zero, out made).Check();
            return new SpatialIndex<TVector>(made);
        }

        SpatialIndex(IndexHandle made)
        {
            handle = made;
            Format held = Native.ninecell_get_format(made);
            if (held == format) return;
            made.Dispose();
            throw new NinecellException(ErrorCode.Unsupported, null,
                                        $"the saved index holds {held} points, not {format}");
        }

        // C would read only the part before a null character, which names another file.
        static string Checked(string path)
        {
            if (path == null) throw new ArgumentNullException(nameof(path));
            if (path.IndexOf('\0') >= 0)
                throw new ArgumentException("A path holds no null character.", nameof(path));
            return path;
        }
    }
}
