import{signedOutCard as _}from"./main.js";import{banner as w,heading as j}from"./main.js";import{seasonName as B,seasonPath as G,seasonRoute as I,seasonLeaderboard as M}from"./leaderboards.js";import{href as U}from"./main.js";import{count as v,longDate as y}from"./main.js";import{button as V,field as $,html as f,link as S,namedChoices as k,panel as Y,render as q,select as L,switcher as z}from"./main.js";import{setTitle as F}from"./main.js";import{connection as H}from"./main.js";import{getVariants as J}from"./main.js";import{Leaderboard as K}from"./leaderboards.js";import{showLive as Q}from"./pages-house.js";async function X({root:n,path:s,signal:a}){let r=await J(),e=new URLSearchParams(location.search),i={season:s[1]??"week",variant:e.get("variant"),club:e.get("club"),bots:e.get("bots")==="true"},m=new K("season",I),P=[["","All games"],["featured","Deals of the day"],...k(Object.values(r))];await Q(a,async l=>{let[t,{clubs:b}]=await Promise.all([m.follow(l,i),l.get("clubs")]);function c(o){i={...i,...o},history.replaceState(history.state,"",U(G(i))),m.shorten(),l.redraw()}let x=[["","Everyone"],...k(b),["bots","Bots"]],E=o=>c({bots:o==="bots",club:o!=="bots"&&o||null}),R=()=>m.more(l),{previous:A,next:C,finished:D}=t,[p,N]=[B(t.season),t.season.includes("W")];F(p);let h=`${y(t.first_day,{day:"numeric",month:"long"})} to ${y(t.last_day)}`,g=(o,W,u)=>V(o,()=>u&&c({season:u}),{icon:W,class:"icon-only",disabled:!u}),O=f`<div class="actions">
      ${g("Earlier season","back",A)}${g("Later season","forward",C)}
    </div>`,T=z({week:"Week",month:"Month"},N?"week":"month",o=>c({season:o})),d=b.find(({id:o})=>o===t.club);q(f`<div class="page">
        ${j(d?["Season · ",S(`/club/${d.id}`,f`<bdi>${d.name}</bdi>`)]:"Season",p,D?`${h} · finished`:h,O)}
        <div class="columns">
          <div class="aside">
            ${Z(t)}
            <div class="panel choices">
              ${$("Games",L("variant",P,t.variant??"",o=>c({variant:o||null})))}
              ${$("Among",L("among",x,t.club??(t.bots?"bots":""),E))}
            </div>
          </div>
          <div>${Y("Standings",T,M(t,r,R,d?.name))}</div>
        </div>
      </div>`,n)})}function Z({you:n,total:s,finished:a,bots:r}){let e=a?null:S("/daily","Today's deal","button gold");return n?w(`You ${a?"came":"are"} ${oo(n.rank)} of ${s.toLocaleString("en")}`,`${v(n.points,"point")} in ${v(n.days,"day")}.`,e):a||r!==(H.player?.bot??!1)?null:_()??w("No points yet","End a daily, won or not, to enter the season.",e)}function oo(n){let s={one:"st",two:"nd",few:"rd"};return n.toLocaleString("en")+(s[new Intl.PluralRules("en",{type:"ordinal"}).select(n)]??"th")}export{X as show};
