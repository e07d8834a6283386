/* A train on a railway: following a rail, placing cars on it, and the signals that the train sees. docs/line.md has the
 * rules. The caller owns each record that is given. Any thread may call; calls with the same handle take turns. */
#ifndef WAYSIDE_C_EMBED_LINE_H
#define WAYSIDE_C_EMBED_LINE_H

#include <wayside/c/embed/records.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wayside_follower wayside_follower;
typedef struct wayside_signalling wayside_signalling;

/* The kinds of event. <wayside/railway/events.hpp> says what the index and the value of each mean. Later releases may
 * add kinds, so pass over those that you do not know. */
#define WAYSIDE_EVENT_SPEED_LIMIT 0u
#define WAYSIDE_EVENT_SECTION 1u
#define WAYSIDE_EVENT_SIGNAL 2u
#define WAYSIDE_EVENT_BEACON 3u
#define WAYSIDE_EVENT_STATION 4u
#define WAYSIDE_EVENT_STOP 5u
#define WAYSIDE_EVENT_BUFFER 6u
#define WAYSIDE_EVENT_SOUND 7u
#define WAYSIDE_EVENT_MARKER_START 8u
#define WAYSIDE_EVENT_MARKER_END 9u
#define WAYSIDE_EVENT_POINT_OF_INTEREST 10u
#define WAYSIDE_EVENT_RAIL_SWITCH 11u
#define WAYSIDE_EVENT_ADHESION 12u
#define WAYSIDE_EVENT_ROUGHNESS 13u
#define WAYSIDE_EVENT_RUN_SOUND 14u
#define WAYSIDE_EVENT_FLANGE_SOUND 15u
#define WAYSIDE_EVENT_RAIN 16u
#define WAYSIDE_EVENT_SNOW 17u
#define WAYSIDE_EVENT_PRECEDING_TRAIN 18u
#define WAYSIDE_EVENT_HORN 19u
#define WAYSIDE_EVENT_DESTINATION 20u

/* Which way the front of a train points: forwards is toward higher track positions. */
#define WAYSIDE_FACING_FORWARDS 0u
#define WAYSIDE_FACING_BACKWARDS 1u

/* Sets *follower, which the caller owns, to stand at a track position of the rail of that number. */
WAYSIDE_HOST_API wayside_result wayside_follower_create(const wayside_content* railway, double track_position,
                                                        uint32_t rail, wayside_follower** follower);
/* Moves by metres of its own rail, backwards if they are negative. Gives "follower.step": where it is now, and the
 * events that it passed. A move by 0 only asks where it is. */
WAYSIDE_HOST_API wayside_result wayside_follower_move(wayside_follower* follower, double metres);
/* The same, to a track position. */
WAYSIDE_HOST_API wayside_result wayside_follower_move_to(wayside_follower* follower, double track_position);
/* Goes on along another rail, from the same track position. */
WAYSIDE_HOST_API wayside_result wayside_follower_set_rail(wayside_follower* follower, uint32_t rail);
/* Gives "follower.cars": where each car of a consist stands, when its front is at the follower. */
WAYSIDE_HOST_API wayside_result wayside_follower_place(wayside_follower* follower, const wayside_content* consist,
                                                       uint32_t facing);

/* Sets *signalling, which the caller owns, for a train of that many cars. */
WAYSIDE_HOST_API wayside_result wayside_signalling_create(const wayside_content* railway, uint32_t cars,
                                                          wayside_signalling** signalling);
/* Gives "railway.aspects", with the signals that stations hold at stop. The train occupies the track positions from
 * `rear` to `front`, and `time` is in seconds since midnight. `blocked` lists more sections, and may be null if `count`
 * is 0. */
WAYSIDE_HOST_API wayside_result wayside_signalling_aspects(wayside_signalling* signalling, double front, double rear,
                                                           double time, const uint32_t* blocked, uint64_t count);

#ifdef __cplusplus
}
#endif

#endif
