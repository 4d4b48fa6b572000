using System;
using System.Globalization;
using System.IO;
using System.Linq;
using Ninecell;

static class Airports
{
    // Names may hold commas, so count from the end: lat, lon, tz, lid.
    static double FromEnd(string[] row, int place) =>
        double.Parse(row[row.Length - place], CultureInfo.InvariantCulture);

    static void Main()
    {
        string[][] rows =
            File.ReadLines("airports.csv").Skip(1).Select(line => line.Split(',')).ToArray();
        using (var index = new SpatialIndex<Vector2d>())
        using (var pairs = new PairList())
        {
            index.Assign(rows.Select(r => new Vector2d(FromEnd(r, 3), FromEnd(r, 4))).ToArray());
            index.Pairs(0.1001, pairs);
            var nearest = new Buffer<Hit>();
            index.Nearest(new Vector2d(2.35, 48.85), 5, nearest);
            var codes = nearest.Select(hit => rows[hit.Id][0].Trim('"'));
            Console.WriteLine($"{pairs.Count} {string.Join(" ", codes)}");
        }
    }
}
