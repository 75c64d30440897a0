import type { AlertColor } from '@mui/material';
import type { MonthStatus } from '@shared/api/stays/usage';
import { addDays, countDays, monthOf } from '@shared/japanese/calendar';
import { formatDayWithWeekday, formatInstant } from '@shared/japanese/format';

/** From this many days before the confirmation day, its mention is a warning. */
const NEAR_DAYS = 3;

interface News {
  severity: AlertColor;
  text: string;
}

export function isDeadlineNear({ today, deadline, late }: MonthStatus): boolean {
  return !late && deadline !== null && addDays(today, NEAR_DAYS) >= deadline;
}

function aboutDeadline(status: MonthStatus, isPartner: boolean): News | null {
  const { today, deadline, late, state } = status;
  if (late) {
    const since = state === 'closed' ? '締め済みです' : '入力期限を過ぎました';
    return {
      severity: 'info',
      text: `${since}。料金が変わる入力${isPartner ? 'は本社への申請になります' : 'には理由が必要です'}。`,
    };
  }
  if (deadline === null) return null;
  const left = countDays(today, deadline) - 1;
  const when = left === 0 ? '本日' : `${formatDayWithWeekday(deadline)}、あと${left}日`;
  return {
    severity: isDeadlineNear(status) ? 'warning' : 'info',
    text: `入力期限は${when}です。${isDeadlineNear(status) && isPartner ? '過ぎると本社への申請になります。' : ''}`,
  };
}

/** What there is to say of a month that has ended, or whose deadline is near. */
export function monthNews(status: MonthStatus, isPartner: boolean): News | null {
  const { month, today, sign_off, state } = status;
  const deadline = aboutDeadline(status, isPartner);
  const name = `${Number(month.slice(5))}月分`;
  if (month >= monthOf(today))
    return deadline?.severity === 'warning' ? { ...deadline, text: `${name}の${deadline.text}` } : null;

  const rest = deadline?.text ?? '';
  if (!sign_off) {
    const severity = status.late && state === 'open' ? 'warning' : (deadline?.severity ?? 'info');
    return { severity, text: `${name}は未確認です。${rest}` };
  }
  const signed = `${formatInstant(sign_off.signed_at)} ${sign_off.signed_by}`;
  return sign_off.outdated
    ? {
        severity: 'warning',
        text: `${name}は、確認（${signed}）の後で料金が変わりました。確認し直してください。${rest}`,
      }
    : { severity: 'success', text: `${name}は確認済みです（${signed}）。${rest}` };
}
