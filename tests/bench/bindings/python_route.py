"""Prints the best time for loading and traversing a route and summing its vertices, and the sum: ROUTE ROUNDS."""

import sys
import time

import numpy as np

import wayside


def sum_of_vertices(host, route):
    instances = host.traverse(host.load(route, wayside.World))
    meshes = [each.mesh.positions for each in instances.objects]
    sums = np.array([(*positions.sum(axis=0, dtype=np.float64), len(positions)) for positions in meshes])
    placements = instances.placements
    return np.einsum("ij,ijk->", sums[placements.reference_indices], placements.transforms), instances


def timed(route):
    start = time.perf_counter()
    host = wayside.Host(user_plugins=False, configuration={})
    total, _held = sum_of_vertices(host, route)
    return time.perf_counter() - start, total


print(*min(timed(sys.argv[1]) for _ in range(int(sys.argv[2]))))
