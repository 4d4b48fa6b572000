using UnityEngine;

/// <summary>Something that a blast can harm.</summary>
public sealed class Target : MonoBehaviour
{
    public float health = 100;
}
