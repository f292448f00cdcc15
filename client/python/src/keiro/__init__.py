"""A client of the Keiro pathfinding service. `keiro.v1` holds the API's own messages."""

from . import changes, v1
from .client import Client
from .errors import KeiroError
from .flow_field import FlowField
from .places import (Area, Cell, Point, goals, make_frame, next_cell, pack, points, rectangle,
                     step_towards, to_cell, unpack, waypoints)
from .requests import new_request_id
from .sessions import SessionGroup
from .terrain import MapCells, Terrain
from .tick import Tick
from .tls import Tls

__all__ = [
    "Area", "Cell", "Client", "FlowField", "KeiroError", "MapCells", "Point", "SessionGroup",
    "Terrain", "Tick", "Tls", "changes", "goals", "make_frame", "new_request_id", "next_cell",
    "pack", "points", "rectangle", "step_towards", "to_cell", "unpack", "v1", "waypoints",
]
