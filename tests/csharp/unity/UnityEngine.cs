// Stand-ins for the few types of Unity that the package and its sample name.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public const float kEpsilon = 1e-5f;
        public float x, y, z;

        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
    }

    public struct Quaternion
    {
        public float x, y, z, w;
    }

    public struct Bounds
    {
        public Vector3 min { get; set; }
        public Vector3 max { get; set; }
    }

    public struct Matrix4x4
    {
        public float[] columnMajor;

        public float this[int i] => columnMajor[i];
    }

    public struct LayerMask
    {
        int value;

        public static implicit operator int(LayerMask mask) => mask.value;
        public static implicit operator LayerMask(int value) => new LayerMask { value = value };
    }

    public sealed class Transform
    {
        public Vector3 position { get; set; }
    }

    public sealed class GameObject
    {
        public int layer { get; set; }
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new Transform();
        public GameObject gameObject { get; } = new GameObject();
    }
}
