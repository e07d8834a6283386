"""Trains. Lengths are in metres."""

from ._fields import Children, flag, number, vector, whole
from .content import Content, count_of
from .world import Link, Placed


class Car(Content, type_name="car"):
    """Its origin is at its centre, at the height of the rails' tops, and it faces -Z."""

    length = number()
    width = number()
    height = number()
    #: Empty, in kilograms.
    mass = number()
    center_of_mass_height = number()
    #: The front's, in square metres, when it leads and when it is behind another car.
    exposed_area = number()
    sheltered_area = number()
    motor = flag()
    #: The rear and the front one, ahead of the centre.
    axles = vector(2)
    exterior = Link()
    reversed = flag()
    #: The exterior is a built-in model, for want of the train's own.
    stand_in = flag()
    sways_on_loading = flag()
    visible_from_interior = flag()
    front_bogie = Link()
    rear_bogie = Link()
    placements = Placed()

    def _summary(self) -> str:
        return f"{self.length:g} m, {self.mass / 1000:g} t" + (", motor" if self.motor else "")


class Coupler(Content, type_name="coupler"):
    min_gap = number()
    max_gap = number()
    object = Link()


class Consist(Content, type_name="consist"):
    """A train that stands on straight track, with the front of its first car at the origin."""

    cars = Children[Car]("car")
    couplers = Children[Coupler]("coupler")
    driver_car = whole()
    #: In the driver's car's space.
    driver_eye = vector(3)
    #: Placement i is car i. The couplers' objects follow.
    placements = Placed()

    def _summary(self) -> str:
        return count_of(self.cars, "car")
