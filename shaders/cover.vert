// One triangle over all of the target.

varying vec2 v_uv;

void main()
{
	gl_Position = vitr_position();
	v_uv = vitr_position().xy * 0.5 + 0.5;
}
