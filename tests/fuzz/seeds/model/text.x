xof 0303txt 0032
template Mesh { <3D82AB44> DWORD n; [...] }
Material red { 1;0;0;1;; 5; 0;0;0;; 0;0;0;; TextureFilename { "a.png"; } }
Frame f { FrameTransformMatrix { 1,0,0,0, 0,1,0,0, 0,0,1,0, 2,0,0,1;; }
Mesh m { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;; // One face.
MeshNormals { 1; 0;0;-1.#IND;; 1; 3;0,0,0;; }
MeshTextureCoords { 3; 0;0;, 1;0;, 0;1;; }
MeshVertexColors { 1; 2; 1;1;1;1;; }
MeshMaterialList { 1; 1; 0;; { red } } } }
