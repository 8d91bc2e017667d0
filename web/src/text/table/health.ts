import type { Problem } from "../../data/model";
import { language } from "../language";

// By kind, what is wrong with a file and what to do. The English comes with the data, and has the particulars.
const CHINESE: Record<string, string> = {
  "kernel-buffer-overrun": "内核缓冲区丢失了事件，请加大缓冲区。",
  "shared-memory-loss": "共享内存不足，丢失了数据包，请加大共享内存或减少事件。",
  "central-buffer-full": "缓冲区已满，末尾的数据缺失，请加大缓冲区或缩短录制。",
  "central-buffer-overrun": "数据在写入文件之前被覆盖，请加大缓冲区。",
  "ring-buffer-wrapped": "环形缓冲区已回绕，只保留了最后一段。",
  "flush-failed": "有数据源没有交出最后的数据。",
  "stack-samples-lost": "部分调用栈采样丢失，帧数据不受影响。",
  "heap-profile-incomplete": "堆分析不完整，帧数据不受影响。",
  "cut-file": "文件被截断，只分析了完整的部分，请重新保存。",
  "damaged-data": "部分数据无法读取，已被略过。",
  "missing-source": "缺少一种数据源。",
  "unread-source": "有一种数据源 Frameowl 不读取。",
  "unavailable-events": "这部手机不提供部分事件。",
  "atrace-error": "atrace 报告了错误。",
  "polls-apart": "两次读取相隔太久，其间的帧可能缺失。",
  "still-running": "录制尚未结束。",
  interrupted: "录制意外中断，此前的数据完好。",
  empty: "录制不足一秒，请录制更长时间。",
  disconnected: "手机曾断开，请检查数据线或 Wi-Fi。",
  "frames-lost": "部分帧在传输中丢失，请改用数据线或减少指标。",
  "app-not-running": "应用没有运行，请先启动它。",
  background: "应用曾不在前台，这段时间不计帧。",
  crash: "应用崩溃了。",
  anr: "应用无响应。",
  "memory-kill": "应用因内存不足被终止。",
  "failed-run": "这次运行失败了。",
  "possible-freeze": "有一段时间没有任何帧，应用可能已卡死。",
  "still-screen": "画面有较长时间静止，这段时间不计入帧率。",
};

/** The program's message, on a Chinese page after its gist. */
export function problemOnPage({ kind, message }: Problem): string {
  return (language === "zh" ? (CHINESE[kind] ?? "") : "") + message;
}
