#include "keiro/change.h"

namespace keiro {

v1::Change Block(Rectangle area) {
  v1::Change change;
  *change.mutable_block() = ToProto(area);
  return change;
}

v1::Change Open(Rectangle area) {
  v1::Change change;
  *change.mutable_open() = ToProto(area);
  return change;
}

v1::Change SetTerrain(Rectangle area, char terrain) {
  v1::Change change;
  *change.mutable_set_terrain()->mutable_area() = ToProto(area);
  change.mutable_set_terrain()->set_terrain(static_cast<unsigned char>(terrain));
  return change;
}

v1::Change PutObstacle(const std::string& id, Rectangle area) {
  v1::Change change;
  change.mutable_put_obstacle()->set_id(id);
  *change.mutable_put_obstacle()->mutable_area() = ToProto(area);
  return change;
}

v1::Change RemoveObstacle(const std::string& id) {
  v1::Change change;
  change.set_remove_obstacle(id);
  return change;
}

}  // namespace keiro
