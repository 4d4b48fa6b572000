using System;

namespace Ninecell
{
    /// <summary>
    /// A borrowed polygon, for an index in 2D. It may be concave, have holes, or have several
    /// parts: the edges are inside, and so is what an odd number of outlines surround.
    /// </summary>
    public struct Polygon<TVector> where TVector : struct
    {
        /// <summary>Of one outline after another, each of three or more.</summary>
        public Slice<TVector> Vertices;
        /// <summary>Past the last vertex of each outline. Empty if there is just one.</summary>
        public Slice<int> Ends;

        public Polygon(Slice<TVector> vertices, Slice<int> ends = default(Slice<int>))
        {
            Vertices = vertices;
            Ends = ends;
        }
    }

    /// <summary>A polygon as the native side takes it, with its arrays held in place.</summary>
    struct PinnedPolygon : IDisposable
    {
        Pinned vertices, ends;
        public NativePolygon Native;

        public static PinnedPolygon Of<TVector>(Polygon<TVector> polygon, Format format)
            where TVector : struct
        {
            var pinned = new PinnedPolygon { vertices = polygon.Vertices.Pin() };
            try
            {
                pinned.ends = polygon.Ends.Pin();
            }
            catch
            {
                pinned.Dispose();
                throw;
            }
            int count = polygon.Vertices.Count;
            pinned.Native = new NativePolygon
            {
                Vertices = new NativePoints(format, pinned.vertices.Address, count),
                Ends = pinned.ends.Address,
                EndCount = (IntPtr)polygon.Ends.Count,
            };
            return pinned;
        }

        public void Dispose()
        {
            vertices.Dispose();
            ends.Dispose();
        }
    }
}
