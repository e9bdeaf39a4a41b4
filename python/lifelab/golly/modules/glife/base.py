"""Small patterns of Life, in the phases and places that scripts count on."""

# Scripts take the rest of `glife` from here too.
from . import *  # noqa: F403
from . import pattern

aircraft_carrier = pattern("2o$o2bo$2b2o!")
beacon = pattern("2o$o$3bo$2b2o!")
beehive = pattern("b2o$o2bo$b2o!", 0, -1)
bheptomino = pattern("2o$b2o$2o$o!")
big_beacon = pattern("3o$3o$3o$3b3o$3b3o$3b3o!")
blinker = pattern("3o!", -1, 0)
block = pattern("2o$2o!")
blocker = pattern("6bobo$5bo$2o2bo4bo$2obo2bob2o$4b2o!")
boat = pattern("2o$obo$bo!")
clock = pattern("2bo$2o$2b2o$bo!")
eater = hook = pattern("2o$o$b3o$3bo!")
galaxy = pattern("6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!", -4, -4)
glider = pattern("b2o$2o$2bo!")
herschel = pattern("3o$bo$b3o!")
honeyfarm = pattern("6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!", -6, -6)
hwss = pattern("6o$o5bo$o$bo4bo$3b2o!")
loaf = pattern("b2o$o2bo$obo$bo!")
long_boat = pattern("2o$obo$bobo$2bo!")
lwss = pattern("4o$o3bo$o$bo2bo!")
mwss = pattern("5o$o4bo$o$bo3bo$3bo!")
pentadecathlon = pattern("2bo4bo$2ob4ob2o$2bo4bo!", 0, -1)
pi = pattern("3o$obo$obo!")
pond = pattern("b2o$o2bo$o2bo$b2o!")
pulsar = pattern(
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
    "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    -6,
    -6,
)
queenbee = pattern("2o$2bo$3bo$3bo$3bo$2bo$2o!")
rabbits = pattern("o3b3o$3o2bo$bo!")
rpentomino = pattern("b2o$2o$bo!")
ship = pattern("2o$obo$b2o!", -1, -1)
snake = pattern("ob2o$2obo!")
tub = pattern("bo$obo$bo!", -1, -1)
unix = pattern("2b2o$4bob2o$o2bo2b2o$obo$bo2$b2o$b2o!")
