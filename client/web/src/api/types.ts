// The API's types, from the protos. `npm run generate` writes what this imports. Only the type
// checker reads that: the bundler drops every line here, so a build needs none of it.

import type { DescMessage, MessageJsonType } from "@bufbuild/protobuf";
import type * as cell from "../../generated/keiro/v1/cell_pb";
import type * as inspect from "../../generated/keiro/v1/inspect_service_pb";
import type * as map from "../../generated/keiro/v1/map_service_pb";
import type * as maze from "../../generated/keiro/v1/maze_service_pb";
import type * as path from "../../generated/keiro/v1/path_service_pb";
import type * as profile from "../../generated/keiro/v1/profile_pb";
import type * as pursuit from "../../generated/keiro/v1/pursuit_service_pb";
import type * as session from "../../generated/keiro/v1/session_service_pb";
import type * as survey from "../../generated/keiro/v1/survey_service_pb";

/** JSON may spell a number as one of these words, which no reply that the viewer reads does. */
type Finite<T> = T extends "NaN" | "Infinity" | "-Infinity"
  ? never
  : T extends object
    ? { [Key in keyof T]: Finite<T[Key]> }
    : T;

type MethodsOf<Name extends string, Service extends { method: object }> = {
  [Key in keyof Service["method"] & string as `${Name}/${Capitalize<Key>}`]: Service["method"][Key];
};

type Methods = MethodsOf<"InspectService", typeof inspect.InspectService> &
  MethodsOf<"MapService", typeof map.MapService> &
  MethodsOf<"MazeService", typeof maze.MazeService> &
  MethodsOf<"PathService", typeof path.PathService> &
  MethodsOf<"PursuitService", typeof pursuit.PursuitService> &
  MethodsOf<"SessionService", typeof session.SessionService> &
  MethodsOf<"SurveyService", typeof survey.SurveyService>;

type OfKind<Kind> = {
  [Name in keyof Methods]: Methods[Name]["methodKind"] extends Kind ? Name : never;
}[keyof Methods];
type JsonOf<Schema> = Schema extends DescMessage ? Finite<MessageJsonType<Schema>> : never;

export type UnaryMethod = OfKind<"unary">;
export type StreamMethod = OfKind<"server_streaming">;
export type Request<Name extends keyof Methods> = JsonOf<Methods[Name]["input"]>;
export type Reply<Name extends keyof Methods> = JsonOf<Methods[Name]["output"]>;

export type Algorithm = Exclude<path.AlgorithmJson, "ALGORITHM_UNSPECIFIED">;
export type CellJson = cell.CellJson;
export type CellsJson = cell.CellsJson;
export type Change = Finite<map.ChangeJson>;
export type ExplorationStatus = maze.ExplorationStatusJson;
export type GameFrame = Finite<pursuit.GameFrameJson>;
export type GameKind = Exclude<pursuit.GameKindJson, "GAME_KIND_UNSPECIFIED">;
export type GameSetup = Finite<pursuit.GameSetupJson>;
export type Generator = Exclude<maze.GeneratorJson, "GENERATOR_UNSPECIFIED">;
export type Layer = path.LayerJson;
export type Level = pursuit.LevelJson;
export type Link = Finite<map.LinkJson>;
export type MapJson = Finite<map.MapJson>;
export type MazeFeatures = Finite<maze.MazeFeaturesJson>;
export type MazeRecipe = Finite<maze.MazeRecipeJson>;
export type Path = Finite<path.PathJson>;
export type PathStatus = path.PathStatusJson;
export type Player = Exclude<pursuit.PlayerJson, "PLAYER_UNSPECIFIED">;
export type Profile = Finite<profile.ProfileJson>;
export type RectangleJson = cell.RectangleJson;
export type Steer = pursuit.SteerJson;
export type Strategy = Exclude<maze.StrategyJson, "STRATEGY_UNSPECIFIED">;
export type Subject = Finite<survey.SubjectJson>;
export type Team = Exclude<pursuit.TeamJson, "TEAM_UNSPECIFIED">;
