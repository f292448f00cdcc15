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

v1::Change PutLink(const std::string& id, Cell from, Cell to, double cost,
                   const LinkOptions& options) {
  v1::Change change;
  v1::Link& link = *change.mutable_put_link();
  link.set_id(id);
  *link.mutable_from() = ToProto(from);
  *link.mutable_to() = ToProto(to);
  link.set_cost(cost);
  link.set_both_ways(options.both_ways);
  link.mutable_profiles()->Add(options.profiles.begin(), options.profiles.end());
  return change;
}

v1::Change RemoveLink(const std::string& id) {
  v1::Change change;
  change.set_remove_link(id);
  return change;
}

v1::Change SetProfile(const v1::Profile& profile) {
  v1::Change change;
  *change.mutable_set_profile() = profile;
  return change;
}

v1::Change SetWeight(char terrain, double weight, const std::string& profile) {
  v1::Change change;
  change.mutable_set_profile()->set_name(profile);
  v1::TerrainRule& rule = *change.mutable_set_profile()->add_terrains();
  rule.set_terrain(static_cast<unsigned char>(terrain));
  rule.set_weight(weight);
  return change;
}

v1::Change RemoveProfile(const std::string& name) {
  v1::Change change;
  change.set_remove_profile(name);
  return change;
}

v1::Connection Connect(Cell start, const Goals& goals, const v1::Profile& profile) {
  v1::Connection connection;
  *connection.mutable_start() = ToProto(start);
  *connection.mutable_goals() = ToProto(goals);
  *connection.mutable_profile() = profile;
  return connection;
}

v1::TryEditRequest Try(const std::string& map, absl::Span<const v1::Change> changes,
                       absl::Span<const v1::Connection> connections, v1::Detail detail) {
  v1::TryEditRequest request;
  request.set_name(map);
  request.mutable_changes()->Add(changes.begin(), changes.end());
  request.mutable_connections()->Add(connections.begin(), connections.end());
  request.set_detail(detail);
  return request;
}

}  // namespace keiro
