using System;
using System.Numerics;
using Ninecell;

static class NumericsTests
{
    public static void VectorsConvert()
    {
        using (var index = new SpatialIndex<Vector3>())
        {
            index.Assign(new[] { new Vector3(1, 2, 3) });
            index.Insert(1, new Vector2(4, 5));
            Box bounds = index.GetStats().Bounds;
            Check.That((Vector3)bounds.Max == new Vector3(4, 5, 3));
            Check.That((Vector2)bounds.Min == new Vector2(1, 2) && bounds.Min.Z == 0);
            Check.That(index.CountIn(new Sphere(new Vector3(1, 2, 4), 1)) == 1);
        }
    }

    public static void AMatrixGivesWhatItsCameraSees()
    {
        // At x = 10, it looks along x and sees from 4 to 100 ahead.
        Matrix4x4 camera =
            Matrix4x4.CreateLookAt(new Vector3(10, 0, 0), new Vector3(20, 0, 0), Vector3.UnitY) *
            Matrix4x4.CreatePerspectiveFieldOfView((float)Math.PI / 2, 1, 4, 100);
        using (var index = new SpatialIndex<Vector3>())
        {
            index.Assign(new[]
            {
                new Vector3(13, 0, 0), new Vector3(15, 0, 0), new Vector3(20, 9, -9),
                new Vector3(20, 11, 0), new Vector3(111, 0, 0), new Vector3(0, 0, 0),
            });
            var seen = new Buffer<int>();
            index.Query(Frustum.FromMatrix(camera), seen, sorted: true);
            Check.Same(seen, new[] { 1, 2 });
        }
    }
}
