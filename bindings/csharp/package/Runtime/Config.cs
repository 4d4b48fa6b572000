using System;

namespace Ninecell
{
    public enum Structure { Grid, Hash, Tree, Hybrid, Auto }

    public enum TreeBuild { Adaptive, Complete, OnePerLeaf }

    /// <summary>
    /// How to set up an index. Only <c>Period</c> and <c>Geographic</c> change an answer, and each
    /// structure ignores what it has no use for. What is left null has the library's default.
    /// </summary>
    public sealed class Config
    {
        /// <summary>Where most items will be. Items outside are still found.</summary>
        public Box? Bounds { get; set; }
        public double? CellSize { get; set; }
        /// <summary>The radius you usually ask about.</summary>
        public double? Radius { get; set; }
        /// <summary>The length after which each axis wraps around; 0 if it does not.</summary>
        public Vector3d Period { get; set; }
        /// <summary>(Longitude, latitude) in degrees, lengths in metres. For 2D doubles.</summary>
        public bool Geographic { get; set; }
        public TreeBuild TreeBuild { get; set; }
        public int? LeafCapacity { get; set; }
        public int? MaxDepth { get; set; }
        public double? MinNodeSize { get; set; }
        public double? MaxNodeSize { get; set; }
        /// <summary>A node takes boxes that fit in its bounds scaled by this: 1 to 4.</summary>
        public double? Looseness { get; set; }
        /// <summary>Whether a tree's children merge as they empty.</summary>
        public bool Merge { get; set; } = true;
        /// <summary>A hybrid's cell with more items grows a tree.</summary>
        public int? CrowdThreshold { get; set; }
        /// <summary>Ids must be below this.</summary>
        public int? IdLimit { get; set; }

        internal unsafe NativeConfig ToNative()
        {
            // In C a cell size of 0 asks for the default, and the counts have no sign.
            if (CellSize <= 0) throw new ArgumentOutOfRangeException(nameof(CellSize));
            if (LeafCapacity < 0) throw new ArgumentOutOfRangeException(nameof(LeafCapacity));
            if (CrowdThreshold < 0) throw new ArgumentOutOfRangeException(nameof(CrowdThreshold));

            NativeConfig native;
            Native.ninecell_config_init(out native, (IntPtr)sizeof(NativeConfig));
            native.Bounds = Bounds ?? native.Bounds;
            native.CellSize = CellSize ?? native.CellSize;
            native.Radius = Radius ?? native.Radius;
            native.Period = Period;
            native.Geographic = Native.Flag(Geographic);
            native.Merge = Native.Flag(Merge);
            native.TreeBuild = TreeBuild;
            native.LeafCapacity = LeafCapacity ?? native.LeafCapacity;
            native.MaxDepth = MaxDepth ?? native.MaxDepth;
            native.MinNodeSize = MinNodeSize ?? native.MinNodeSize;
            native.MaxNodeSize = MaxNodeSize ?? native.MaxNodeSize;
            native.Looseness = Looseness ?? native.Looseness;
            native.CrowdThreshold = CrowdThreshold ?? native.CrowdThreshold;
            native.IdLimit = IdLimit ?? native.IdLimit;
            return native;
        }
    }
}
