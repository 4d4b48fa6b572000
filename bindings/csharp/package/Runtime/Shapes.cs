using System;
using System.Runtime.InteropServices;

namespace Ninecell
{
    /// <summary>Closed and axis-aligned. In a query, its sides may be infinite.</summary>
    public struct Box
    {
        public Vector3d Min, Max;

        public Box(Vector3d min, Vector3d max) { Min = min; Max = max; }

#if UNITY_5_3_OR_NEWER
        public Box(UnityEngine.Bounds bounds) : this(bounds.min, bounds.max) { }
#endif
    }

    /// <summary>A closed disc or ball.</summary>
    public struct Sphere
    {
        public Vector3d Center;
        public double Radius;

        public Sphere(Vector3d center, double radius) { Center = center; Radius = radius; }
    }

    /// <summary>Exact for points; a box just outside the angle may be reported.</summary>
    public struct Cone
    {
        public Vector3d Apex, Direction;
        public double HalfAngleDegrees, Range;

        public Cone(Vector3d apex, Vector3d direction, double halfAngleDegrees,
                    double range = double.PositiveInfinity)
        {
            Apex = apex;
            Direction = direction;
            HalfAngleDegrees = halfAngleDegrees;
            Range = range;
        }
    }

    /// <summary>Where dot(Normal, p) + Offset is 0 or more. The default admits all.</summary>
    public struct HalfSpace
    {
        public Vector3d Normal;
        public double Offset;

        public HalfSpace(Vector3d normal, double offset) { Normal = normal; Offset = offset; }
    }

    /// <summary>Exact for points; a box just off a corner may be reported.</summary>
    public struct Frustum
    {
        public HalfSpace Left, Right, Bottom, Top, Near, Far;

        /// <summary>
        /// From a view-projection matrix whose translation is in elements 12 to 14. Clip depth is
        /// from -1 to 1 unless <paramref name="zeroToOne"/>.
        /// </summary>
        public static unsafe Frustum FromMatrix(double[] matrix, bool zeroToOne = false)
        {
            if (matrix == null || matrix.Length != 16)
                throw new ArgumentException("A matrix has 16 elements.", nameof(matrix));
            fixed (double* elements = matrix) return FromElements(elements, zeroToOne);
        }

#if NETCOREAPP || NETSTANDARD
        /// <summary>From <c>view * projection</c>, whose clip depth is from 0 to 1.</summary>
        public static unsafe Frustum FromMatrix(System.Numerics.Matrix4x4 matrix)
        {
            double* elements = stackalloc double[16];
            for (int i = 0; i < 16; ++i) elements[i] = ((float*)&matrix)[i];
            return FromElements(elements, true);
        }
#endif

#if UNITY_5_3_OR_NEWER
        /// <summary>From <c>camera.projectionMatrix * camera.worldToCameraMatrix</c>.</summary>
        public static unsafe Frustum FromMatrix(UnityEngine.Matrix4x4 matrix)
        {
            double* elements = stackalloc double[16];
            for (int i = 0; i < 16; ++i) elements[i] = matrix[i];
            return FromElements(elements, false);
        }
#endif

        static unsafe Frustum FromElements(double* elements, bool zeroToOne)
        {
            Frustum frustum;
            Native.ninecell_frustum_from_matrix(elements, zeroToOne, out frustum).Check();
            return frustum;
        }
    }

    /// <summary>A point, sphere or box that travels t * Direction for t from 0 to MaxT.</summary>
    public struct Sweep
    {
        public Box Start;
        public double Radius;
        public Vector3d Direction;
        public double MaxT;

        public Sweep(Box box, Vector3d direction, double maxT = double.PositiveInfinity)
        {
            Start = box;
            Radius = 0;
            Direction = direction;
            MaxT = maxT;
        }

        public Sweep(Sphere sphere, Vector3d direction, double maxT = double.PositiveInfinity)
            : this(new Box(sphere.Center, sphere.Center), direction, maxT)
        {
            Radius = sphere.Radius;
        }

        public static Sweep Ray(Vector3d origin, Vector3d direction,
                                double maxT = double.PositiveInfinity) =>
            new Sweep(new Box(origin, origin), direction, maxT);
    }

    /// <summary>What a query asks about. A box, sphere, cone or frustum converts to it.</summary>
    [StructLayout(LayoutKind.Explicit)]
    public struct Region
    {
        [FieldOffset(0)] internal Box Box;
        [FieldOffset(0)] internal Sphere Sphere;
        [FieldOffset(0)] internal Cone Cone;
        [FieldOffset(0)] internal Frustum Frustum;
        [FieldOffset(192)] internal RegionKind Kind;

        public static implicit operator Region(Box box) =>
            new Region { Kind = RegionKind.Box, Box = box };
        public static implicit operator Region(Sphere sphere) =>
            new Region { Kind = RegionKind.Sphere, Sphere = sphere };
        public static implicit operator Region(Cone cone) =>
            new Region { Kind = RegionKind.Cone, Cone = cone };
        public static implicit operator Region(Frustum frustum) =>
            new Region { Kind = RegionKind.Frustum, Frustum = frustum };
    }
}
