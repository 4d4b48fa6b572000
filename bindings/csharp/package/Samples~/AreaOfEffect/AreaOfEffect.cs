using System.Collections.Generic;
using Ninecell;
using UnityEngine;

/// <summary>Indexes every target once a frame, and damages those inside a blast.</summary>
public sealed class AreaOfEffect : MonoBehaviour
{
    public List<Target> targets = new List<Target>();
    public LayerMask harmedLayers = Masks.All;
    public float radius = 5;
    public float damage = 40;

    readonly Buffer<Hit> hits = new Buffer<Hit>();
    Vector3[] positions = new Vector3[0];
    int[] layers = new int[0];
    SpatialIndex<Vector3> index;

    void OnEnable() => index = new SpatialIndex<Vector3>(config: new Config { Radius = radius });

    void OnDisable() => index.Dispose();

    // A target's id is its place in the list, so change the list only between frames.
    void Update()
    {
        int count = targets.Count;
        if (positions.Length < count)
        {
            positions = new Vector3[2 * count];
            layers = new int[2 * count];
        }
        for (int i = 0; i < count; ++i)
        {
            positions[i] = targets[i].transform.position;
            layers[i] = 1 << targets[i].gameObject.layer;
        }
        index.Assign(new Slice<Vector3>(positions, count), masks: new Slice<int>(layers, count));
    }

    /// <summary>Full damage at the centre, fading to none at the rim.</summary>
    public void Explode(Vector3 center)
    {
        index.Nearest(center, index.Count, hits, harmedLayers, maxDistance: radius);
        foreach (Hit hit in hits)
            targets[hit.Id].health -= damage * (1 - (float)hit.Distance / radius);
    }
}
