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

    /// <summary>What lies within a radius of a segment, which may have no length.</summary>
    public struct Capsule
    {
        public Vector3d A, B;
        public double Radius;

        public Capsule(Vector3d a, Vector3d b, double radius) { A = a; B = b; Radius = radius; }
    }

    /// <summary>A rotation in 3D, as a quaternion of any length but 0.</summary>
    public struct Quaterniond
    {
        public double X, Y, Z, W;

        public Quaterniond(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }

#if NETCOREAPP || NETSTANDARD
        public static implicit operator Quaterniond(System.Numerics.Quaternion q) =>
            new Quaterniond(q.X, q.Y, q.Z, q.W);
#endif

#if UNITY_5_3_OR_NEWER
        public static implicit operator Quaterniond(UnityEngine.Quaternion q) =>
            new Quaterniond(q.x, q.y, q.z, q.w);
#endif
    }

    /// <summary>A box that is turned about its centre.</summary>
    public struct OrientedBox
    {
        public Vector3d Center, HalfExtents;
        /// <summary>For an index in 2D: how far x turns towards y.</summary>
        public double Degrees;
        /// <summary>For an index in 3D.</summary>
        public Quaterniond Rotation;

        /// <summary>Turned about z, which serves an index in 3D too.</summary>
        public OrientedBox(Vector3d center, Vector3d halfExtents, double degrees)
        {
            Center = center;
            HalfExtents = halfExtents;
            Degrees = degrees;
            double half = degrees * Math.PI / 360;
            Rotation = new Quaterniond(0, 0, Math.Sin(half), Math.Cos(half));
        }

        /// <summary>An index in 2D takes the angle at which it leaves the x axis.</summary>
        public OrientedBox(Vector3d center, Vector3d halfExtents, Quaterniond rotation)
        {
            Center = center;
            HalfExtents = halfExtents;
            Rotation = rotation;
            double x = rotation.X, y = rotation.Y, z = rotation.Z, w = rotation.W;
            double radians = Math.Atan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z);
            Degrees = radians / Math.PI * 180;
        }
    }

    /// <summary>What lies at a distance from Inner to Outer, which may be infinite.</summary>
    public struct Ring
    {
        public Vector3d Center;
        public double Inner, Outer;

        public Ring(Vector3d center, double inner, double outer)
        {
            Center = center;
            Inner = inner;
            Outer = outer;
        }
    }

    /// <summary>
    /// A point, sphere or box that travels t * Direction for t from 0 to MaxT. With a zero
    /// direction it finds what it overlaps, at t = 0.
    /// </summary>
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

    /// <summary>What a query asks about. Any shape but a polygon converts to it.</summary>
    [StructLayout(LayoutKind.Explicit)]
    public struct Region
    {
        [FieldOffset(0)] internal Box Box;
        [FieldOffset(0)] internal Sphere Sphere;
        [FieldOffset(0)] internal Cone Cone;
        [FieldOffset(0)] internal Frustum Frustum;
        [FieldOffset(0)] internal Capsule Capsule;
        [FieldOffset(0)] internal OrientedBox OrientedBox;
        [FieldOffset(0)] internal Ring Ring;
        [FieldOffset(192)] internal RegionKind Kind;

        public static implicit operator Region(Box box) =>
            new Region { Kind = RegionKind.Box, Box = box };
        public static implicit operator Region(Sphere sphere) =>
            new Region { Kind = RegionKind.Sphere, Sphere = sphere };
        public static implicit operator Region(Cone cone) =>
            new Region { Kind = RegionKind.Cone, Cone = cone };
        public static implicit operator Region(Frustum frustum) =>
            new Region { Kind = RegionKind.Frustum, Frustum = frustum };
        public static implicit operator Region(Capsule capsule) =>
            new Region { Kind = RegionKind.Capsule, Capsule = capsule };
        public static implicit operator Region(OrientedBox box) =>
            new Region { Kind = RegionKind.OrientedBox, OrientedBox = box };
        public static implicit operator Region(Ring ring) =>
            new Region { Kind = RegionKind.Ring, Ring = ring };
    }
}
