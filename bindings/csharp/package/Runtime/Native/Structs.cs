// The structs of ninecell.h that are not public here. A size_t is an IntPtr and a bool is a byte,
// so that all are blittable.
using System;
using System.Runtime.InteropServices;

#pragma warning disable 169, 414, 649 // Only the native side reads or writes some fields.

namespace Ninecell
{
    struct Status
    {
        int code;
        int row;
        IntPtr message;

        public bool IsOk => code == 0;
        public bool IsBufferTooSmall => code == 100;

        public void Check()
        {
            if (IsOk) return;
            throw new NinecellException((ErrorCode)code, row == -1 ? (int?)null : row,
                                        Marshal.PtrToStringAnsi(message));
        }
    }

    struct Options
    {
        IntPtr structSize;
        int mask, otherMask;
        public double MaxDistance;
        byte sorted;
        public byte RowsById;
        IntPtr filter, filterContext;
        public IntPtr Executor;
        int all, none, otherAll, otherNone, ignore;
        public byte SkipStartingOverlaps;
        public IntPtr ItemFilter, PairFilter;

        public static Options Default => new Options(Masks.All, default(Filter));

        public unsafe Options(int mask, Filter filter, bool sorted = false) : this()
        {
            structSize = (IntPtr)sizeof(Options);
            this.mask = mask;
            otherMask = Masks.All;
            this.sorted = Native.Flag(sorted);
            MaxDistance = double.PositiveInfinity;
            all = filter.All;
            none = filter.None;
            ignore = filter.Ignore ?? -1;
        }

        public Options(int mask, int otherMask, PairFilter filter, bool sorted = false)
            : this(mask,
                   new Filter { All = filter.All, None = filter.None, Ignore = filter.Ignore },
                   sorted)
        {
            this.otherMask = otherMask;
            otherAll = filter.OtherAll;
            otherNone = filter.OtherNone;
        }

        public static Options ForSweep(int mask, Filter filter, bool skip) =>
            new Options(mask, filter) { SkipStartingOverlaps = Native.Flag(skip) };
    }

    struct NativeConfig
    {
        IntPtr structSize;
        public Box Bounds;
        public double CellSize, Radius;
        public Vector3d Period;
        public byte Geographic, Merge;
        public TreeBuild TreeBuild;
        public int LeafCapacity, MaxDepth;
        public double MinNodeSize, MaxNodeSize, Looseness;
        public int CrowdThreshold, IdLimit;
        IntPtr allocate, deallocate, allocatorContext;
    }

    struct NativeView
    {
        public IntPtr StructSize;
        public double Radius, LeaveRadius;
        public int Mask;
        public uint MaxVisible;
        public int All, None;
        public double SwapMargin;
    }

    struct NativePoints
    {
        Format format;
        IntPtr data, count, stride;

        public NativePoints(Format format, IntPtr data, int count) : this()
        {
            this.format = format;
            this.data = data;
            this.count = (IntPtr)count;
        }
    }

    struct NativeItems
    {
        public NativePoints Points;
        public IntPtr Max, Ids, Masks;
    }

    struct NativePolygon
    {
        public NativePoints Vertices;
        public IntPtr Ends, EndCount;
    }

    enum RegionKind { Box = 1, Sphere, Cone, Frustum, Capsule, OrientedBox, Ring, Polygon }

    struct NativeRegion
    {
        RegionKind kind;
        IntPtr shape;

        public NativeRegion(RegionKind kind, IntPtr shape)
        {
            this.kind = kind;
            this.shape = shape;
        }
    }

    struct NativeRow
    {
        public IntPtr Values;
        public int Count, Subject;
    }

    struct FloatHit
    {
        int id;
        float distance;

        public Hit Widen() => new Hit { Id = id, Distance = distance };
    }
}
