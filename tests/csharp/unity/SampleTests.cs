using System.Linq;
using System.Reflection;
using Ninecell;
using UnityEngine;

static class SampleTests
{
    static void Send(MonoBehaviour behaviour, string message) =>
        behaviour.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)
            .Invoke(behaviour, null);

    public static void ABlastFadesWithDistanceAndSparesOtherLayers()
    {
        var blast = new AreaOfEffect { radius = 4, damage = 40, harmedLayers = 1 };
        foreach (float x in new[] { 0, 1, 5, 2 })
        {
            blast.targets.Add(new Target());
            blast.targets.Last().transform.position = new Vector3(x, 0, 0);
        }
        blast.targets[3].gameObject.layer = 8;
        Send(blast, "OnEnable");
        Send(blast, "Update");
        blast.Explode(new Vector3(0, 0, 0));
        Send(blast, "OnDisable");
        Check.Same(blast.targets.Select(target => target.health), new float[] { 60, 70, 100, 100 });
    }

    public static void UnityTypesConvert()
    {
        // Looks at x from 9 to 11.
        var camera = new Matrix4x4
        {
            columnMajor = new float[] { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -10, 0, 0, 1 },
        };
        using (var index = new SpatialIndex<Vector3>())
        {
            index.Insert(0, new Vector2 { x = 8, y = 0 });
            index.Insert(1, new Box(new Bounds { max = new Vector3(9, 1, 1) }));
            var seen = new Buffer<int>();
            index.Query(Frustum.FromMatrix(camera), seen);
            Check.Same(seen, new[] { 1 });
            Check.That(((Vector3)index.GetStats().Bounds.Max).x == 9);
        }
    }
}
