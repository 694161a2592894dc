/* All of libvitrine. */
#ifndef VITRINE_VITRINE_H
#define VITRINE_VITRINE_H

#include <vitrine/animation.h>
#include <vitrine/api.h>
#include <vitrine/array.h>
#include <vitrine/attribute.h>
#include <vitrine/camera.h>
#include <vitrine/canvas.h>
#include <vitrine/capture.h>
#include <vitrine/detail.h>
#include <vitrine/displays.h>
#include <vitrine/error.h>
#include <vitrine/geometry.h>
#include <vitrine/input.h>
#include <vitrine/light.h>
#include <vitrine/loading.h>
#include <vitrine/loop.h>
#include <vitrine/material.h>
#include <vitrine/mesh.h>
#include <vitrine/model.h>
#include <vitrine/node.h>
#include <vitrine/output.h>
#include <vitrine/particles.h>
#include <vitrine/path.h>
#include <vitrine/pick.h>
#include <vitrine/picture.h>
#include <vitrine/renderer.h>
#include <vitrine/scene.h>
#include <vitrine/stream.h>
#include <vitrine/support.h>
#include <vitrine/text.h>
#include <vitrine/texture.h>
#include <vitrine/vertex.h>
#include <vitrine/virtual_input.h>

#endif
