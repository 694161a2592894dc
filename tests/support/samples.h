/* One small file of each kind that a screen can name, and a server for them. */
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

/*
 * In the working folder: slides/{a.png,b.gif,c.svg}, hills.{jpg,webp}, sky.hdr, plate.stl,
 * plant.json, orders.csv, secrets.yaml, piece.yaml, and plant.gltf with plant.bin and slides/a.png.
 * The model has the nodes Valve, with the morph target Lift, Pump and Arm, and the clip Rise.
 */
void write_samples(void);

/* Answers any request for a file of that folder, until this process ends. Returns its port. */
int serve_samples(void);

#endif
