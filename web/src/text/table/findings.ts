import type { Finding } from "../../data/model";
import { language } from "../language";

type Words = [title: string, remedy: string, nextCheck: string, cannotConclude: string];

const shortOfMemory = (title: string, cannotConclude: string): Words => [
  title,
  "降低内存峰值，并在 onTrimMemory() 中释放缓存。回收和查杀的阈值由平台决定。",
  "录制 linux.process_stats 查看哪个进程在增长，再对它使用 heapprofd。",
  cannotConclude,
];
const hotStacks = (title: string, remedy: string, cannotConclude: string): Words => [
  title,
  remedy,
  "沿火焰图中最宽的调用栈找到应用自己的代码。没有名称的代码需要带符号的构建。",
  cannotConclude,
];
const lowFrequency = (title: string, remedy: string): Words => [
  title,
  remedy,
  "录制 thermal 和 power 类别，并在手机冷却、关闭省电模式后重测。",
  "提高频率能快多少：等待内存的时间不会随频率缩短。",
];
const UNDER_LOAD = "调整调频策略。应用可通过 ADPF 性能提示上报每帧的工作量。";
const AFTER_INPUT = "在 Power HAL 中提高触摸时的最低频率。应用可通过 ADPF 性能提示预告负载。";

// By id. The English comes with the data, from src/analysis.
const CHINESE: Record<string, Words> = {
  "thermal-throttling": [
    "手机因发热而降频",
    "限制由温控策略决定。getThermalHeadroom() 接近 1 时，应用可降低帧率或画质。",
    "让手机冷却、拔掉充电线后重测，并记下多久开始降频。",
    "应用在未发热时的表现：不要把这次运行与未降频的运行对比。",
  ],
  "cpu-capped": [
    "CPU 频率受到限制",
    "限制由温控或电源策略决定，应用只能降低需求。",
    "录制 thermal 类别，查看 dumpsys thermalservice，并在手机冷却、关闭省电模式后重测。",
    "原因是发热：Trace 中没有散热设备在工作。",
  ],
  "low-memory-kills": shortOfMemory(
    "Android 为释放内存终止了进程",
    "被终止的进程有问题：无论内存被谁占用，最不重要的进程都最先被终止。",
  ),
  "memory-pressure": shortOfMemory("手机内存不足", "是哪个进程造成的：这些迹象来自整机。"),
  "unreleased-allocations": [
    "有内存分配未被释放",
    "释放或复用最大的几处分配。",
    "把操作的重复次数加倍再分析：泄漏也会加倍。",
    "它永远不会被释放。大小由采样估算，且不含开始分析之前的分配。",
  ],
  "hot-stacks-in-late-frames": hotStacks(
    "超时帧中的热点调用栈",
    "降低这些工作的开销，保留其结果，或把它移出绘制线程。",
    "线程在哪里等待：采样只显示运行中的代码，样本少时占比也很粗略。",
  ),
  "hot-stacks": hotStacks(
    "热点调用栈",
    "降低最宽的调用栈的开销，或减少其执行次数。",
    "这些代码导致了超时帧：样本来自所有线程的任意时刻。",
  ),
  "busy-thread": [
    "有线程持续占用 CPU",
    "降低工作的开销，并用条件等待代替轮询。",
    "录制该进程的调用栈（linux.perf）。",
    "这些工作是多余的。但无论如何它都会耗电和发热。",
  ],
  "thread-burst": [
    "短时间内创建了大量线程",
    "把任务放到一个有上限的共享线程池中运行。",
    "在代码中搜索这些线程的名称，或查看最先唤醒它们的线程。",
    "它拖慢了某一帧。但每个线程的启动都要消耗 CPU 和内存。",
  ],
  "growing-memory": [
    "内存持续增长",
    "释放每次操作遗留的内存，并给缓存设定上限。",
    "重复同一操作几分钟。如果没有趋于平稳，请使用内存分析工具。",
    "这是泄漏：它可能在 Trace 结束后趋于平稳。",
  ],
  "long-fence-wait": [
    "等待 GPU 或 Fence 的时间过长",
    "减少每帧的 GPU 工作：减少过度绘制和模糊，缩小纹理或降低分辨率。",
    "录制 power/gpu_frequency 和 GPU 渲染阶段，或用 Android GPU Inspector 分析一帧。",
    "GPU 一直在工作：Fence 也包含排队的时间。",
  ],
  "cpu-slow-under-load": lowFrequency("CPU 在高负载下仍保持低频", UNDER_LOAD),
  "gpu-slow-under-load": lowFrequency("GPU 在高负载下仍保持低频", UNDER_LOAD),
  "cpu-slow-after-input": lowFrequency("输入之后 CPU 仍保持低频", AFTER_INPUT),
  "gpu-slow-after-input": lowFrequency("输入之后 GPU 仍保持低频", AFTER_INPUT),
  "render-on-little-cores": [
    "渲染运行在小核上",
    "把该线程放入 top-app cpuset 并提高 uclamp.min。应用不应设置亲和性，可使用 ADPF 性能提示。",
    "应用在前台时，查看 /proc/PID/task/TID 下的 cpuset 和 Cpus_allowed_list。",
    "这些帧在大核上就能按时完成。",
  ],
  "slow-dequeue": [
    "dequeueBuffer 耗时过长",
    "尽早释放缓冲区，或加深 BufferQueue。出帧过快的游戏应使用 Android Frame Pacing。",
    "在最长的那次调用处查看图层排队的缓冲区数：队列已满说明应用出帧过快。",
    "应用绘制得慢：它是在等待可用的缓冲区。",
  ],
  "slow-queue": [
    "queueBuffer 耗时过长",
    "减少每帧的 GPU 工作：减少过度绘制，简化着色器或降低分辨率。",
    "查看最长的那次调用中是 Fence 等待还是 Binder 调用，并录制 GPU 频率。",
    "哪些绘制开销大：这需要 GPU 分析工具。",
  ],
  "buffer-starvation": [
    "持续没有空闲的缓冲区",
    "通过 Choreographer 或 Android Frame Pacing 驱动出帧。如果队列未满，应由平台加深 BufferQueue。",
    "查看这段时间图层排队的缓冲区数：如果一直是 0 或 1，说明消费方占着缓冲区。",
    "发生了丢帧：队列满时每帧仍可显示，只是触摸响应更晚。",
  ],
  "irregular-presentation": [
    "屏幕更新未按时显示",
    "调整合成器和显示驱动。应用可减少图层和模糊效果。",
    "录制 gfx、hal 和 sched 类别，并查看最严重处 SurfaceFlinger 的主线程。",
    "某个应用太慢：这些更新是在应用交出帧之后才出问题的。",
  ],
  "irregular-vsync": [
    "Vsync 信号不均匀",
    "给 SurfaceFlinger 的定时器实时优先级，并检查驱动的 Vsync 时间戳。应用无法解决此问题。",
    "对比 VSYNC-app 与 HW_VSYNC，并查看最严重处 SurfaceFlinger 的定时器线程是否在等待 CPU。",
    "屏幕本身刷新不均匀：这只是唤醒应用的软件信号。",
  ],
  "buffer-stuffing": [
    "帧在队列中积压",
    "修复每段积压开头的超时帧。",
    "查看每段积压之前的那个超时帧。",
    "画面看起来不流畅：积压的帧间隔均匀，只是触摸响应更晚。",
  ],
  "gpu-tiler-high": [
    "帧率低，且 Tiler 占用高",
    "如果抓帧结果一致，请加强剔除，并为远处的物体使用更简单的网格。",
    "在 GPU 帧调试器中检查网格大小和剔除。",
    "是哪个模型。这些数值属于整个 GPU。",
  ],
  "gpu-renderer-high": [
    "帧率低，Renderer 占用高而 Tiler 占用低",
    "如果抓帧结果一致，请减少半透明图层或像素数量。",
    "在 GPU 帧调试器中抓取一帧，查看过度绘制和混合。",
    "是哪个图层。这些数值属于整个 GPU。",
  ],
  "gpu-busy": [
    "帧率低，且 GPU 繁忙",
    "如果瓶颈是 GPU，请减少过度绘制和着色器开销。",
    "降低分辨率再测一次：如果帧率上升，瓶颈就是 GPU。",
    "是哪些工作，以及它们是否都来自本应用。",
  ],
  "gpu-idle-low-fps": [
    "帧率低，但 GPU 仍有余力",
    "先检查 CPU；降低画质多半没有帮助。",
    "查看当时应用的 CPU 占用和最忙的线程。",
    "问题在 GPU，或问题在哪个线程。",
  ],
  "gpu-within-budget": [
    "GPU 繁忙，但帧率良好",
    "只要帧间隔保持稳定，就无需处理。",
    "检查帧间隔，尤其是长时间运行的后段。",
    "发生了丢帧：占用高本身不能说明这一点。",
  ],
};

/** In the page's language. What was observed, with its numbers, and the candidates stay English. */
export function findingOnPage(finding: Finding): Finding & { title?: string } {
  const words = language === "zh" ? CHINESE[finding.id] : undefined;
  if (!words) return finding;
  const [title, remedy, nextCheck, cannotConclude] = words;
  return { ...finding, title, remedy, nextCheck, cannotConclude };
}
