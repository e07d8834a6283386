<?xml version="1.0"?>
<Assets xmlns:e="uri">
<!-- Two roads. -->
<Road id="A" Texture="a" RoadWidth="8" RoadWidthInTexture="0.9"/>
<e:Road id="B&amp;" RoadWidth="14"></e:Road>
</Assets>
