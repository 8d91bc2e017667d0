import { language } from "../language";

interface Advice {
  id: string;
  cause: string;
  fix: string;
}

// By id, what is put right on the phone itself. The English comes with the data.
const CHINESE: Record<string, [cause: string, fix: string]> = {
  unauthorized: [
    "手机尚未允许这台电脑",
    "请解锁手机，在“允许 USB 调试吗？”中点击允许。如果没有弹出，请在开发者选项中撤销授权后重新连接。",
  ],
  offline: ["手机处于离线状态", "请重新连接手机。"],
  "not-booted": ["手机尚未进入 Android", "请启动手机，并等待进入主屏幕。"],
  "too-old": ["Android 版本太旧", "请使用 Android 8 或更高版本的手机。"],
  untrusted: ["手机尚未信任这台电脑", "请解锁手机，点击“检查手机”，然后在手机上点击“信任”。"],
  "trust-denied": ["手机拒绝了信任请求", "请拔下手机重新连接，并点击“信任”。"],
  "needs-cable": ["首次连接需要数据线", "请用数据线连接一次，点击“检查手机”，然后在手机上点击“信任”。"],
  managed: ["手机受到管理，不允许配对", "请联系管理员允许与电脑配对。"],
  locked: ["手机已锁定", "请解锁手机。长时间录制时，请把“自动锁定”设为“永不”。"],
  "developer-mode-off": [
    "开发者模式未开启",
    "请在“设置 > 隐私与安全性 > 开发者模式”中开启并重启手机。如果找不到该开关，请运行 frameowl doctor --reveal-developer-mode。",
  ],
};

/** `doctor`'s advice in the page's language. */
export function adviceOnPage({ id, cause, fix }: Advice): Advice {
  const words = language === "zh" ? CHINESE[id] : undefined;
  return { id, cause: words?.[0] ?? cause, fix: words?.[1] ?? fix };
}
