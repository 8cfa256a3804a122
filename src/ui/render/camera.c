#include "ui/render/camera.h"

#include <sys/param.h>

constexpr int MAX_SCROLL_MARGIN = 10;

static int clamp_to_range(int value, int min, int max)
{
    return MAX(min, MIN(value, max));
}

/* Returns the scroll offset along one axis that keeps target at least a margin
 * inside the viewport. A map that fits is centered in nominal_size. */
static int compute_axis_offset(int offset, int target, int map_size,
                               int viewport_size, int nominal_size,
                               bool can_overscroll)
{
    if (map_size <= viewport_size)
        return -clamp_to_range((nominal_size - map_size) / 2, 0,
                               viewport_size - map_size);
    const int margin = clamp_to_range(viewport_size / 4, 0, MAX_SCROLL_MARGIN);
    if (target < offset + margin || target >= offset + viewport_size - margin)
        offset = target - viewport_size / 2;
    return can_overscroll ? offset
                          : clamp_to_range(offset, 0, map_size - viewport_size);
}

void camera_follow(struct camera *camera, const struct grid *map,
                   struct point target, int nominal_height)
{
    camera->left =
        compute_axis_offset(camera->left, target.x, map->width, camera->width,
                            camera->width, camera->can_overscroll);
    camera->top =
        compute_axis_offset(camera->top, target.y, map->height, camera->height,
                            nominal_height, camera->can_overscroll);
}

struct rect camera_get_map_rect(const struct camera *camera,
                                const struct grid *map)
{
    const int left = clamp_to_range(camera->left, 0, map->width);
    const int top = clamp_to_range(camera->top, 0, map->height);
    return (struct rect){
        left, top,
        clamp_to_range(camera->left + camera->width, left, map->width) - left,
        clamp_to_range(camera->top + camera->height, top, map->height) - top};
}
