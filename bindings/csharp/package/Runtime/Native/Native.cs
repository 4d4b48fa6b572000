// The functions of ninecell.h.
using System;
using System.Runtime.InteropServices;

namespace Ninecell
{
    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These players link their plugins statically.
        const string Library = "__Internal";
#else
        const string Library = "ninecell_c";
#endif
        const CallingConvention C = CallingConvention.Cdecl;
        const UnmanagedType Utf8 = UnmanagedType.LPUTF8Str;

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;

        [DllImport(Library, CallingConvention = C)]
        public static extern void ninecell_config_init(out NativeConfig config, IntPtr structSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_pool_create(IntPtr threads, out PoolHandle pool);
        [DllImport(Library, CallingConvention = C)]
        public static extern void ninecell_pool_destroy(IntPtr pool);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_frustum_from_matrix(
            double* matrix, [MarshalAs(UnmanagedType.I1)] bool zeroToOne, out Frustum frustum);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_create(
            Format format, Structure structure, ref NativeConfig config, out IndexHandle index);
        [DllImport(Library, CallingConvention = C)]
        public static extern void ninecell_destroy(IntPtr index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_clone(IndexHandle index, out IndexHandle clone);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_copy_from(IndexHandle index, IndexHandle other);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_insert(
            IndexHandle index, int id, Vector3d at, int mask);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_insert_box(
            IndexHandle index, int id, Box box, int mask);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_insert_sphere(
            IndexHandle index, int id, Sphere sphere, int mask);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_move(IndexHandle index, int id, Vector3d to);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_move_box(IndexHandle index, int id, Box to);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_move_sphere(IndexHandle index, int id, Sphere to);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_set_mask(IndexHandle index, int id, int mask);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_remove(IndexHandle index, int id);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_assign_round(
            IndexHandle index, NativeItems* items, IntPtr radii, Options* options);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_move_batch_round(
            IndexHandle index, NativeItems* items, IntPtr radii, Options* options);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_apply_round(
            IndexHandle index, IntPtr changes, IntPtr count, Options* options);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_clear(IndexHandle index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_reserve(IndexHandle index, IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_set_usual_radius(IndexHandle index, double radius);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr ninecell_size(IndexHandle index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Format ninecell_get_format(IndexHandle index);
        [DllImport(Library, CallingConvention = C)]
        public static extern ulong ninecell_checksum(IndexHandle index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_find_round(IndexHandle index, int id, ref Item item);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_cells(
            IndexHandle index, Cell* cells, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_get_stats(
            IndexHandle index, out Stats stats, IntPtr structSize);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_validate(IndexHandle index);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_save(
            IndexHandle index, byte* bytes, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_save_file(
            IndexHandle index, [MarshalAs(Utf8)] string path);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_load(
            byte* bytes, IntPtr size, IntPtr allocator, out IndexHandle index);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_load_file(
            [MarshalAs(Utf8)] string path, IntPtr allocator, out IndexHandle index);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_query(
            IndexHandle index, NativeRegion region, Options* options, int* ids, IntPtr capacity,
            out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_count(
            IndexHandle index, NativeRegion region, Options* options, out long count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_any(
            IndexHandle index, NativeRegion region, Options* options, out byte found);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_candidates(
            IndexHandle index, Vector3d at, int rings, Options* options, int* ids, IntPtr capacity,
            out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_nearest(
            IndexHandle index, Vector3d at, IntPtr k, Options* options, Hit* hits, IntPtr capacity,
            out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_nearest_to_box(
            IndexHandle index, Box box, IntPtr k, Options* options, Hit* hits, IntPtr capacity,
            out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_first_hit(
            IndexHandle index, Sweep* sweep, Options* options, ref Hit hit, out byte found);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_all_hits(
            IndexHandle index, Sweep* sweep, Options* options, Hit* hits, IntPtr capacity,
            out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_normal(
            IndexHandle index, Sweep* sweep, int id, out Vector3d normal);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_results_create(
            IntPtr allocator, out ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern void ninecell_results_destroy(IntPtr results);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr ninecell_results_rows(ResultsHandle results, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr ninecell_results_pairs(ResultsHandle results, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_query_batch(
            IndexHandle index, NativeRegion regions, IntPtr count, Options* options,
            ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_query_around(
            IndexHandle index, NativePoints centers, double radius, Options* options,
            ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_nearest_batch(
            IndexHandle index, NativePoints at, IntPtr k, Options* options, ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_nearest_to_box_batch(
            IndexHandle index, IntPtr boxes, IntPtr count, IntPtr k, Options* options,
            ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_first_hit_batch(
            IndexHandle index, IntPtr sweeps, IntPtr count, Options* options,
            ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_all_hits_batch(
            IndexHandle index, IntPtr sweeps, IntPtr count, Options* options,
            ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_neighbors(
            IndexHandle index, double radius, Options* options, ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_pairs(
            IndexHandle index, double radius, Options* options, ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_count_pairs(
            IndexHandle index, double radius, Options* options, out long count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_join(
            IndexHandle index, IndexHandle other, double radius, Options* options,
            ResultsHandle results);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_count_join(
            IndexHandle index, IndexHandle other, double radius, Options* options, out long count);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_create(
            Format format, IntPtr allocator, out InterestHandle interest);
        [DllImport(Library, CallingConvention = C)]
        public static extern void ninecell_interest_destroy(IntPtr interest);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_watch(
            InterestHandle interest, int observer, NativeView* view);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_unwatch(
            InterestHandle interest, int observer);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_set_range(
            InterestHandle interest, int item, double range);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_clear_range(
            InterestHandle interest, int item);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_remove(InterestHandle interest, int item);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_copy_from(
            InterestHandle interest, InterestHandle other);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_update(
            InterestHandle interest, IndexHandle index, IntPtr removed, IntPtr count,
            Options* options);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_leaves(
            InterestHandle interest, InterestEvent* events, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_enters(
            InterestHandle interest, InterestEvent* events, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_visible(
            InterestHandle interest, int observer, int* ids, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_interest_observers_of(
            InterestHandle interest, int item, int* ids, IntPtr capacity, out IntPtr count);

        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_contacts_create(
            Format format, double radius, IntPtr allocator, out ContactsHandle contacts);
        [DllImport(Library, CallingConvention = C)]
        public static extern void ninecell_contacts_destroy(IntPtr contacts);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_contacts_set_meeting(
            ContactsHandle contacts, int a, int b, [MarshalAs(UnmanagedType.I1)] bool meet);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_contacts_copy_from(
            ContactsHandle contacts, ContactsHandle other);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_contacts_update(
            ContactsHandle contacts, IndexHandle index, Options* options);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_contacts_ends(
            ContactsHandle contacts, Pair* pairs, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_contacts_begins(
            ContactsHandle contacts, Pair* pairs, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern Status ninecell_contacts_pairs(
            ContactsHandle contacts, Pair* pairs, IntPtr capacity, out IntPtr count);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr ninecell_contacts_size(ContactsHandle contacts);
    }
}
