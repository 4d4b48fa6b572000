namespace Ninecell
{
    public struct Vector2f
    {
        public float X, Y;

        public Vector2f(float x, float y) { X = x; Y = y; }
        public override string ToString() => $"({X}, {Y})";
    }

    public struct Vector3f
    {
        public float X, Y, Z;

        public Vector3f(float x, float y, float z) { X = x; Y = y; Z = z; }
        public override string ToString() => $"({X}, {Y}, {Z})";
    }

    public struct Vector2d
    {
        public double X, Y;

        public Vector2d(double x, double y) { X = x; Y = y; }
        public override string ToString() => $"({X}, {Y})";
    }

    /// <summary>
    /// The vector that shapes are made of. The others convert to it exactly, and an index in 2D
    /// ignores <c>Z</c>.
    /// </summary>
    public struct Vector3d
    {
        public double X, Y, Z;

        public Vector3d(double x, double y, double z) { X = x; Y = y; Z = z; }
        public override string ToString() => $"({X}, {Y}, {Z})";

        public static implicit operator Vector3d(Vector2f v) => new Vector3d(v.X, v.Y, 0);
        public static implicit operator Vector3d(Vector3f v) => new Vector3d(v.X, v.Y, v.Z);
        public static implicit operator Vector3d(Vector2d v) => new Vector3d(v.X, v.Y, 0);

#if NETCOREAPP || NETSTANDARD
        public static implicit operator Vector3d(System.Numerics.Vector2 v) =>
            new Vector3d(v.X, v.Y, 0);
        public static implicit operator Vector3d(System.Numerics.Vector3 v) =>
            new Vector3d(v.X, v.Y, v.Z);
        public static explicit operator System.Numerics.Vector2(Vector3d v) =>
            new System.Numerics.Vector2((float)v.X, (float)v.Y);
        public static explicit operator System.Numerics.Vector3(Vector3d v) =>
            new System.Numerics.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vector3d(UnityEngine.Vector2 v) =>
            new Vector3d(v.x, v.y, 0);
        public static implicit operator Vector3d(UnityEngine.Vector3 v) =>
            new Vector3d(v.x, v.y, v.z);
        public static explicit operator UnityEngine.Vector3(Vector3d v) =>
            new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }
}
