using System;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Ninecell
{
    enum Format { Float2 = 1, Float3, Double2, Double3 }

    static class Formats
    {
        /// <summary>Goes by the fields, so that any engine's vectors serve as they are.</summary>
        public static Format Of(Type vector)
        {
            FieldInfo[] fields = vector.GetFields(
                BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);
            if (ArePacked(vector, fields, typeof(float)))
                return fields.Length == 2 ? Format.Float2 : Format.Float3;
            if (ArePacked(vector, fields, typeof(double)))
                return fields.Length == 2 ? Format.Double2 : Format.Double3;
            throw new NotSupportedException(
                $"{vector} is not a struct of two or three floats or doubles.");
        }

        static bool ArePacked(Type vector, FieldInfo[] fields, Type scalar) =>
            (fields.Length == 2 || fields.Length == 3) &&
            Array.TrueForAll(fields, field => field.FieldType == scalar) &&
            Marshal.SizeOf(vector) == fields.Length * Marshal.SizeOf(scalar);
    }
}
