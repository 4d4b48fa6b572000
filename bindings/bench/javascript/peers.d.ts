// Only `make bench-javascript` installs the peers, so the type checker is told no more than this.
declare module "d3-quadtree";
declare module "flatbush";
declare module "kdbush";
declare module "rbush";
declare module "rbush-knn";
