import { language } from "../language";

// By id. Their English comes with the data, from src/analysis/result/cause.cpp.
const CHINESE: Record<string, [title: string, fix: string]> = {
  "ui-work": ["UI 线程上的工作", "减少每帧的工作量，或把工作移到其他线程。"],
  "render-work": ["渲染线程上的工作", "少画一些：减少并简化路径、裁剪、阴影和离屏图层。"],
  "shader-compile": ["编译着色器", "在用到之前先把每种效果绘制一次，或随应用附带着色器缓存。"],
  "texture-upload": ["上传纹理", "按显示尺寸解码图片，使用硬件位图，或提前调用 prepareToDraw()。"],
  binder: ["等待其他进程", "在后台线程发起调用，或缓存其结果。"],
  lock: ["等待其他线程", "缩短持锁时间，不要在 UI 线程上等待结果。"],
  gc: ["垃圾回收", "绘制时减少内存分配，复用对象和缓冲区。"],
  io: ["等待存储", "在其他线程上提前读取文件、偏好设置和数据库。"],
  jit: ["加载和编译代码", "附带 Baseline Profile，并测量 release 构建。"],
  sleep: ["休眠", "去掉 sleep 或定时等待，改为发送延迟消息。"],
  "cpu-contention": ["等待 CPU", "减少同时运行的线程，或降低后台工作的优先级。"],
  "slow-cpu": ["运行在低速 CPU 上", "检查发热和省电模式；通过 Performance Hint API 上报工作量。"],
  "buffer-wait": ["等待空闲缓冲区", "让出帧节奏与屏幕一致，并缩短 GPU 的工作。"],
  gpu: ["等待 GPU", "减少过度绘制、模糊和着色器开销，或降低分辨率。"],
  compositor: ["系统合成器", "通常不是应用的问题；减少重叠图层可能有帮助。"],
  "memory-pressure": ["回收内存", "减少内存占用，并在 onTrimMemory() 中释放缓存。"],
  unknown: ["原因不明", "无法从此文件判断。如果其他数据可以，说明中会给出获取方法。"],

  other: ["UI 线程上的工作", "把工作移到其他线程，或分摊到多帧。"],
  input: ["处理输入", "保持触摸和点击回调简短，把其中的工作交给其他线程。"],
  animation: ["执行动画", "保持动画回调简短，只对无需重新布局的属性做动画。"],
  recomposition: ["重组", "尽量延后读取状态，保持参数稳定，并用 remember 记住结果。"],
  inflation: ["加载布局", "减少布局层级，用 ViewStub 延迟加载，或提前加载。"],
  layout: ["测量和布局", "减少层级，按需布局，避免重复测量。"],
  draw: ["记录绘制指令", "不要在 onDraw() 中分配内存或计算；减少 invalidate。"],
  list: ["绑定列表项", "降低绑定开销：复用列表项视图，并提前准备数据。"],
};

/** A cause, or a part of one, in the page's language. */
export function translated<Cause extends { id: string; title: string; fix: string }>(cause: Cause): Cause {
  const [title, fix] = (language === "zh" && CHINESE[cause.id]) || [cause.title, cause.fix];
  return { ...cause, title, fix };
}

const ENGLISH: Record<string, string> = {
  "ui-work": "Work on the UI thread",
  "render-work": "Work on the render thread",
  "shader-compile": "Compiling shaders",
  "texture-upload": "Uploading textures",
  binder: "Waiting for another process",
  lock: "Waiting for another thread",
  gc: "Garbage collection",
  io: "Waiting for storage",
  jit: "Loading and compiling code",
  sleep: "Sleeping",
  "cpu-contention": "Waiting for a CPU",
  "slow-cpu": "Running on a slow CPU",
  "buffer-wait": "Waiting for a free buffer",
  gpu: "Waiting for the GPU",
  compositor: "The system's compositor",
  "memory-pressure": "Reclaiming memory",
  unknown: "Not known",

  other: "Work on the UI thread",
  input: "Handling input",
  animation: "Animating",
  recomposition: "Recomposing",
  inflation: "Inflating views",
  layout: "Measuring and laying out",
  draw: "Recording drawing",
  list: "Binding list items",
};

/** For data that gives only the id of a cause, or of a part of one. */
export const causeTitle = (id: string): string => translated({ id, title: ENGLISH[id] ?? id, fix: "" }).title;
