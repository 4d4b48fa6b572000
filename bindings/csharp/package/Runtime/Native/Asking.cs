using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Ninecell
{
    /// <summary>
    /// Lets one call ask a predicate, if there is one. An exception must not pass through native
    /// code, so it rejects what is left to ask about, and is thrown again at the end.
    /// </summary>
    struct Asking : IDisposable
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte ItemFilter(IntPtr context, int id);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate byte PairFilter(IntPtr context, int a, int b);

        /// <summary>IL2CPP knows it by its name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        static class Entries
        {
            // The pointers last only as long as the delegates.
            static readonly ItemFilter item = AboutItem;
            static readonly PairFilter pair = AboutPair;
            public static readonly IntPtr Item = Marshal.GetFunctionPointerForDelegate(item);
            public static readonly IntPtr Pair = Marshal.GetFunctionPointerForDelegate(pair);
        }

        [ThreadStatic] static Delegate current;
        [ThreadStatic] static Exception failure;

        readonly bool asks;
        // A predicate may make a query of its own.
        readonly Delegate outer;

        public Asking(Delegate predicate, ref Options options) : this()
        {
            if (predicate == null) return;
            if (predicate is Func<int, bool>) options.ItemFilter = Entries.Item;
            else options.PairFilter = Entries.Pair;
            options.Executor = IntPtr.Zero;
            asks = true;
            outer = current;
            current = predicate;
        }

        public void Dispose()
        {
            if (!asks) return;
            Exception thrown = failure;
            current = outer;
            failure = null;
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
        }

        [MonoPInvokeCallback(typeof(ItemFilter))]
        static byte AboutItem(IntPtr context, int id) => Ask(id, null);
        [MonoPInvokeCallback(typeof(PairFilter))]
        static byte AboutPair(IntPtr context, int a, int b) => Ask(a, b);

        static byte Ask(int a, int? b)
        {
            if (failure != null) return 0;
            try
            {
                return Native.Flag(b == null ? ((Func<int, bool>)current)(a)
                                             : ((Func<int, int, bool>)current)(a, b.Value));
            }
            catch (Exception thrown)
            {
                failure = thrown;
                return 0;
            }
        }
    }
}
