"""Loads a route, streams along it, and prints what is in view at each station: stations.py ROUTE."""

import sys

import wayside


def main(route: str) -> None:
    with wayside.Host() as host:
        world = host.load(route, wayside.World)
        railway = world.layer(wayside.Railway)
        if railway is None:
            sys.exit("it has no railway")

        uploaded: dict[int, int] = {}  # A simulator would keep its GPU's buffers here.
        with wayside.Stream(host, world, viewing_distance=300, margin=0) as stream:
            for station in railway.stations:
                x, y, z = railway.points(station.track_position).positions[0]
                for changes in stream.complete((x, y, z)):
                    for freed in changes.freed:
                        uploaded.pop(freed, None)
                    uploaded.update({mesh.id: len(mesh.triangles) for mesh in changes.meshes})
                print(
                    f"{station.name} at {station.track_position:.0f} m ({x:.1f}, {y:.1f}, {z:.1f}):",
                    f"{len(uploaded)} meshes, {sum(uploaded.values())} triangles",
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
