// tinygltf is compiled in. Draco's library exports another version of it, whose functions would take the place of a
// shared library's in any program that links Draco or assimp.
#include <fstream>  // Its header lacks this under TINYGLTF_NO_FS.

#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
