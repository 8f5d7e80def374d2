"""Renders with Mitsuba 3: one JSON request on each line of input, one JSON reply on each line of output."""
import json, sys, time
import drjit as dr, mitsuba as mi, numpy as np

# JSON has one kind of number, and no matrices.
types = {'to_world': lambda rows: mi.ScalarTransform4f(rows), 'width': int, 'height': int, 'max_depth': int, 'rr_depth': int}
typed = lambda item: {key: types[key](value) if key in types else value for key, value in item.items()}

dr.set_flag(dr.JitFlag.KernelHistory, True)
for line in sys.stdin:
    job = json.loads(line)
    if 'scene' in job:
        mi.set_variant(job['variant'])
        mi.set_log_level(mi.LogLevel.Error)
        scene = mi.load_dict(json.loads(job['scene'], parse_int=float, object_hook=typed))
    dr.kernel_history()
    start = time.perf_counter()
    image = np.array(mi.render(scene, spp=job['spp'], seed=job['seed']), dtype=np.float32)
    wall = time.perf_counter() - start
    # With a JIT variant only the kernels' own time counts: tracing and compiling are left out.
    kernels = sum(kernel['execution_time'] for kernel in dr.kernel_history()) / 1000
    seconds = wall if mi.variant().startswith('scalar') else kernels
    image.tofile(job['out'])
    spp = scene.sensors()[0].sampler().sample_count()
    print(json.dumps({'seconds': seconds, 'compileSeconds': wall - seconds, 'spp': spp, 'about': mi.__version__}), flush=True)
