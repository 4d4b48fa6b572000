namespace Ninecell
{
    /// <summary>Up to 32 categories. An item matches a query if their masks share a bit.</summary>
    public static class Masks
    {
        public const int Default = 1;
        public const int All = -1;
    }

    /// <summary>For a point or a sphere, <c>Box.Min</c> equals <c>Box.Max</c>.</summary>
    public struct Item
    {
        public int Id;
        public int Mask;
        public Box Box;
        /// <summary>0 unless it is a circle or sphere.</summary>
        public double Radius;
    }

    /// <summary>One entry of <c>Apply</c>. For a point, give a box with no extent.</summary>
    public struct Change
    {
        enum Action { Insert, Move, Replace, Remove }

        readonly Action action;
        readonly Item item;

        Change(Action action, int id, Box box, int mask, double radius = 0)
        {
            this.action = action;
            item = new Item { Id = id, Mask = mask, Box = box, Radius = radius };
        }

        Change(Action action, int id, Sphere sphere, int mask)
            : this(action, id, new Box(sphere.Center, sphere.Center), mask, sphere.Radius) { }

        public static Change Insert(int id, Box box, int mask = Masks.Default) =>
            new Change(Action.Insert, id, box, mask);
        public static Change Move(int id, Box to) => new Change(Action.Move, id, to, Masks.Default);
        public static Change Replace(int id, Box box, int mask) =>
            new Change(Action.Replace, id, box, mask);
        public static Change InsertSphere(int id, Sphere sphere, int mask = Masks.Default) =>
            new Change(Action.Insert, id, sphere, mask);
        public static Change MoveSphere(int id, Sphere to) =>
            new Change(Action.Move, id, to, Masks.Default);
        public static Change ReplaceSphere(int id, Sphere sphere, int mask) =>
            new Change(Action.Replace, id, sphere, mask);
        public static Change Remove(int id) =>
            new Change(Action.Remove, id, default(Box), Masks.Default);
        public override string ToString() => $"{action} {item.Id}";
    }

    /// <summary>A near item and its distance, or one that a sweep touches and the t.</summary>
    public struct Hit
    {
        public int Id;
        public double Distance;

        public override string ToString() => $"{Id} at {Distance}";
    }

    /// <summary>Within one index, A is less than B. In a join, B is in the other index.</summary>
    public struct Pair
    {
        public int A, B;

        public override string ToString() => $"({A}, {B})";
    }

    /// <summary>A cell of a grid or a node of a tree.</summary>
    public struct Cell
    {
        public Box Bounds;
        public int Depth;
        /// <summary>How many items it holds itself.</summary>
        public int Items;
#pragma warning disable 649 // The native side writes it.
        readonly byte isLeaf;
#pragma warning restore 649

        /// <summary>False for a node with children.</summary>
        public bool IsLeaf => isLeaf != 0;
    }

    public struct Stats
    {
        /// <summary>For <c>Auto</c>, what it chose.</summary>
        public Structure Structure;
        public int Depth;
        public long Items, OccupiedCells, FullestCell, Bytes, ScratchBytes;
        public double CellSize;
        /// <summary>Around the items.</summary>
        public Box Bounds;
    }
}
