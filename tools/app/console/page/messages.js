// What passes between the page and the program. `messages.cpp`, `set_up_message.cpp` and `wishes.cpp` have the same
// shapes. Lengths are metres, times seconds and angles radians.

/**
 * @typedef {[number, number]} Point
 * @typedef {"blue" | "yellow"} Team
 * @typedef {"sim" | "real" | "mixed"} Mode
 * @typedef {{team: Team, number: number}} RobotId
 * @typedef {{value: string, description: string}} Choice
 * @typedef {{level: "news" | "warning" | "fault", text: string}} Notice
 *
 * @typedef {{ahead: number, height: number, length: number, footRadius: number}} Leg
 * @typedef {{path: Point[], radius: number, speed: number}} Goal
 *
 * @typedef {object} Scenery
 * @property {string} name
 * @property {Point[][]} obstacles
 * @property {{points: Point[], width: number}[]} lines
 * @property {Goal[]} goals
 * @property {{position: Point, height: number, radius: number}[]} targets
 * @property {(RobotId & {size: Point, leg?: Leg})[]} bodies
 * @property {boolean} hasBall
 *
 * @typedef {{name: string, outline: Point[], lines: [Point, Point][], length: number, robotSize: number, robotHeight: number, ballRadius: number, scenery: Scenery | null}} Field
 * @typedef {{type: "scene", settingUp: boolean, lab: string, field: Field}} Scene
 *
 * @typedef {RobotId & {position: Point, heading: number}} Place
 * @typedef {Place & {seen: boolean, range?: number, line?: [boolean, boolean], leg?: number}} Robot
 *
 * @typedef {object} World
 * @property {number} time
 * @property {Robot[]} robots
 * @property {{number: number, position: Point}[]} strangers
 * @property {{position: Point, height: number, seen: boolean} | null} ball
 *
 * @typedef {RobotId & {real: boolean, gentle: boolean, wanted: Point, measured: Point | null, visibility: number, battery: number | null, stopCause: string}} Driven
 *
 * @typedef {object} Drawing
 * @property {"dot" | "line" | "arrow" | "circle" | "text"} shape
 * @property {Point} at
 * @property {Point} to
 * @property {number} radius
 * @property {number | null} score
 * @property {string} label
 *
 * @typedef {object} Referee
 * @property {string} period
 * @property {"playing" | "placing" | "halted" | "time-out" | "half time" | "over"} phase
 * @property {number} clock
 * @property {number | null} timeLeft
 * @property {"left" | "right"} blueSide
 * @property {boolean} outside
 * @property {Record<Team, number>} score
 * @property {Record<Team, number>} shootOut
 * @property {Record<Team, number>} timeOuts
 * @property {Team | null} winner
 * @property {{kind: string, team: Team | null, cause: string, reason: string, ball: Point} | null} call
 * @property {number} sinceRestart
 * @property {Place[]} places
 * @property {"nothing" | "ball" | "hand" | "robots" | "team" | "whistle"} waitingFor
 * @property {number | null} waitLeft
 *
 * @typedef {object} Health
 * @property {number} frames
 * @property {number} steps
 * @property {number} delay
 * @property {{name: string, mean: number, worst: number}[]} stages
 * @property {{team: Team, bytes: number, load: number | null, superseded: number, loss: number | null}[]} links
 *
 * @typedef {object} State
 * @property {"state"} type
 * @property {Mode} mode
 * @property {boolean} hasHardware
 * @property {"disarmed" | "armed" | "faulted"} arming
 * @property {string} cause
 * @property {boolean} stopped
 * @property {boolean} paused
 * @property {number} speed
 * @property {RobotId | null} inHand
 * @property {Team} team
 * @property {Record<Team, string>} strategies
 * @property {Record<Team, string>} loading
 * @property {number} decisions
 * @property {string} rules
 * @property {Referee} referee
 * @property {World} world
 * @property {World} ahead
 * @property {Point[]} ballPath
 * @property {Driven[]} driven
 * @property {Drawing[]} drawings
 * @property {World | null} shadow
 * @property {number | null} shadowError
 * @property {Health} health
 * @property {Notice[]} notices
 * @property {number} noticesTold
 *
 * @typedef {object} Picture
 * @property {number} camera
 * @property {{team: Team, number: number | null, pixel: Point, angle: number}[]} robots
 * @property {Point | null} ball
 * @property {ImageBitmap} image
 *
 * @typedef {{id: string, name: string, bytes: number}} RecordingFile
 *
 * @typedef {object} Recording
 * @property {Field} field
 * @property {number} start
 * @property {number} end
 * @property {boolean} whole
 * @property {boolean} hasPictures
 * @property {{time: number, kind: "goal" | "foul" | "fault", text: string}[]} events
 *
 * @typedef {object} Chart
 * @property {string} title
 * @property {string} x
 * @property {string} y
 * @property {boolean} trueShape
 * @property {{label: string, style: number, points: Point[]}[]} series
 *
 * @typedef {{address: number, top: string | null, topSpeed: number | null, delay: number | null, wiring: string, failed: boolean, verdict: string}} Body
 *
 * @typedef {object} Placing
 * @property {Point[]} corners
 * @property {[Point, Point][]} drawing
 * @property {{residual: number | null, walls: number, lines: number, height: number} | null} fit
 * @property {boolean} saved
 *
 * @typedef {object} Progress
 * @property {"setUp"} type
 * @property {Record<string, string | undefined>} keys
 * @property {string} field
 * @property {number} teamSize
 * @property {Team} team
 * @property {{adjustable: boolean, foreign: boolean, calibrated: boolean, tops: number}[]} cameras
 * @property {boolean} portEach
 * @property {Body[]} bodies
 * @property {{deceleration: number, bounce: number} | null} ball
 * @property {Record<string, Choice[]>} equipment
 * @property {"nothing" | "thinking" | "driving" | "watching"} work
 * @property {boolean} practice
 * @property {string} doing
 * @property {number} tasksDone
 * @property {string} error
 * @property {string[]} warnings
 * @property {number} camera
 * @property {number | null} frameRate
 * @property {Placing | null} placing
 * @property {Chart[]} charts
 *
 * @typedef {RobotId & {pixel: Point, angle: number}} Click
 * @typedef {{corners?: Point[], robots?: Click[], ball?: Point, opponent?: Point, standard?: boolean, keep?: boolean, topsOnly?: boolean, newPicture?: boolean, save?: boolean}} Lesson
 * @typedef {{kind: string, team?: Team, restart?: string, place?: Point, period?: string}} Ruling
 *
 * @typedef {{do: "stop" | "arm" | "switch" | "step" | "hand back" | "set up" | "ball" | "finish" | "restart scene"}
 *   | {do: "mode", mode: string}
 *   | {do: "side", side: string}
 *   | {do: "strategy" | "match", team: string, name: string}
 *   | {do: "rule"} & Ruling
 *   | {do: "place ball", at: Point, velocity: Point}
 *   | {do: "place robot", at: Point, heading?: number} & RobotId
 *   | {do: "pause", paused: boolean}
 *   | {do: "speed", speed: number}
 *   | {do: "drive", left: number, right: number, leg?: number} & RobotId
 *   | {do: "steer", forward: number, turn: number, leg?: number} & RobotId
 *   | {do: "reposition"} & RobotId
 *   | {do: "relive", recording: string, time: number}
 *   | {do: "set", key: string, text: string}
 *   | {do: "look", camera: number}
 *   | {do: "fit", camera: number} & Lesson
 *   | {do: "motors", addresses: number[], twitch: boolean, armed: true}} Wish
 */

export {};
